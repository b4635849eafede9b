"""What a text slot is lent."""

from random import Random

import pytest

from slu_data.compile.language import kinds
from slu_sdk.text.words import keys
from slu_train import pretrained
from slu_train.curriculum.borrowing import Lender, resolved


@pytest.fixture(scope="module")
def lender():
    return Lender("en", pretrained.load(None, "en", ""))


def lent(lender, slot, said, timed=True):
    source, rng = lender.source(slot, list(map(keys, said)), timed), Random(0)
    return source and [source(rng, "for") for _ in range(30)]


@pytest.mark.parametrize(
    ("slot", "said", "kind"),
    [("favourite_band_name", [], "artist"), ("town", ["ely"], "city"), ("goal", ["peru", "kenya", "laos"], "country")],
)
def test_the_name_or_else_the_examples_tell_the_kind(lender, slot, said, kind):
    assert set(lent(lender, slot, said)) <= set(next(each.values for each in kinds() if each.names[0] == kind))


def test_a_slot_that_is_only_about_a_kind_is_lent_nothing(lender):
    assert lent(lender, "song_order", ["backwards", "sorted"]) is None


def test_numbers_stay_near_those_that_were_written(lender):
    assert {resolved("number", " ".join(words), "en") for words in lent(lender, "x", ["two", "4"])} == {2, 3, 4, 5, 6}


def test_times_are_lent_whole_unless_another_slot_takes_a_part_of_them(lender):
    said = ["tomorrow at 9 am", "in ten minutes", "next friday"]
    assert len(set(lent(lender, "due", said))) > 20 and lent(lender, "due", said, timed=False) is None
    assert not any({"am", "pm"} & set(words) for words in lent(lender, "due_date", said, timed=False))
