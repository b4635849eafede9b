"""The source `home-assistant`, up to the assistant that it trains."""

from functools import cache
from pathlib import Path

import pytest

from slu_data import sources
from slu_data.any_home.homes import made_up_lists
from slu_data.any_home.language import languages
from slu_sdk import SluError
from slu_sdk.text.words import keys


@cache
def assistant(language):
    return sources.read(Path("home-assistant"), language).assistant


def test_both_sets_of_english_sentences_share_their_variants():
    (lights,) = (
        " ".join(lesson.sentences)
        for lesson in assistant(None).lessons
        if (lesson.variant.intent, lesson.variant.fixed) == ("HassTurnOff", {"domain": "light", "context_area": True})
    )
    assert "douse" in lights and "deactivate [<all>]" in lights and "<everywhere>" not in lights


@pytest.mark.parametrize(("language", "question"), [(None, "Unlock {name}?"), ("it", "Sblocco {name}?")])
def test_whatever_unlocks_asks_first_and_nothing_is_put_off(language, question):
    variants = [lesson.variant for lesson in assistant(language).lessons]
    unlocking = [each for each in variants if each.intent == "HassTurnOff" and "lock" in repr((each.fixed, each.slots))]
    assert {variant.confirm for variant in unlocking} == {question}
    assert not any("conversation_command" in variant.slots for variant in variants)


@pytest.mark.parametrize("language", languages())
def test_made_up_names_have_one_meaning_each(language):
    lists = made_up_lists(language)
    names = [keys(entry.value) for entries in lists.values() for entry in entries]
    assert len(set(names)) == len(names) > 200
    assert {entry.tags["domain"] for entry in lists["name"][:30]} >= {"light", "lock", "cover", "todo", "person"}


def test_a_language_that_it_lacks_is_named():
    with pytest.raises(SluError, match="one of: de, en"):
        assistant("is")


@pytest.mark.parametrize("language", [None, "it"])
def test_the_build_need_not_guess_what_is_dictated(language):
    specs = [spec for lesson in assistant(language).lessons for spec in lesson.variant.slots.values() if spec.is_text]
    assert {spec.dictated for spec in specs} == {True, False}
