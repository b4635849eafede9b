"""What the recogniser is told to expect."""

from dataclasses import replace

import pytest
from scripted import SCHEMA, scripted

from slu_sdk import SluError
from slu_sdk.voice.bias import Bias
from slu_sdk.voice.sentences import VALUE, letters

BIAS = Bias(scripted())


def odds(text, bias=BIAS, answers=()):
    return bias.odds_of_ending(bias.read(bias.start(answers), " ".join(letters(text).split()) + " "))


@pytest.mark.parametrize(
    ("expected", "other"),
    [
        ("switch on the veranda lights", "switch on the verandi lights"),
        ("timer for four minutes", "timer for fore minutes"),
        ("unlock the back door", "unlock the study heater"),  # the slot takes only locks
        ("don't cancel my timer", "donut cancel my timer"),
        ("Pebble, cancel my timer", "people, cancel my timer"),
    ],
)
def test_what_the_assistant_takes_is_favoured_and_nothing_is_ruled_out(expected, other):
    assert odds(expected) > 10 * odds(other) > 0


def test_free_text_is_at_even_odds():
    assert odds("add pickled walnuts to the list") == pytest.approx(odds("add quark to the list"), rel=0.01)


def test_free_text_leans_to_real_words_but_a_listed_name_need_not_be_one():
    assert odds("add yogurt to the list") > 10 * odds("add yoggurt to the list") > 0
    bias = Bias(scripted(lists={"room": ["zorbek", "cellar"]}))
    assert odds("switch on the zorbek lights", bias) == pytest.approx(
        odds("switch on the cellar lights", bias), rel=0.01
    )


def test_spelling_does_not_matter():
    bias = Bias(scripted(lists={"room": ["Twelve Oaks", "café"]}))
    assert odds("Switch on the CAFE lights!", bias) == odds("switch on the café lights", bias)
    assert odds("switch on the 12-oaks lights", bias) > 1000 * odds("switch on the 13-oaks lights", bias)


def test_names_given_at_run_time_replace_the_bundles():
    bias = Bias(scripted(lists={"room": ["orangery"]}))
    assert odds("switch on the orangery lights", bias) > 1000 * odds("switch on the orangery lights")
    assert odds("switch on the veranda lights", bias) < odds("switch on the veranda lights") / 1000


def test_an_open_question_favours_its_bare_answer():
    assert odds("forty percent", answers=[VALUE]) > 10 * odds("forty percent")


def test_a_bundle_with_no_sentences_still_favours_its_names():
    bias = Bias(scripted(schema=replace(SCHEMA, templates=())))
    assert odds("light the living room", bias) > 10 * odds("light the leaving rum", bias) > 0


def test_another_language_is_refused():
    with pytest.raises(SluError, match="only English"):
        Bias(scripted(schema=replace(SCHEMA, language="de")))
