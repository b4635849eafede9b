"""Numbers, durations and the package's API."""

import json
import random
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from slu_data.made_up import made_up
from slu_sdk import values
from slu_sdk.schema import SlotSpec
from slu_sdk.text.words import keys
from slu_sdk.values import Unresolved

NOW = datetime(2026, 3, 10, tzinfo=UTC) - timedelta(seconds=1)
LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "pl")
ENGINES = {language: RbnfEngine.for_language(language) for language in LANGUAGES}


def resolve(kind, text, language="en", **spec):
    return values.resolve(kind, text, SlotSpec(**spec), language=language, now=NOW)


def refusal(kind, text, language="en", **spec):
    with pytest.raises(Unresolved) as caught:
        resolve(kind, text, language, **spec)
    return caught.value


def spell(number, language="en", rules="spellout-numbering"):
    return ENGINES[language].format_number(number, ruleset_names=[rules]).text.replace("\xad", "")


def rows(*table):
    """One case for each of the texts that bars separate."""
    return [(*start, text, value) for *start, texts, value in table for text in texts.split("|")]


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    rows(
        ("percent", "65%|65 %|sixty five percent|Sixty-Five per cent.|65|to about 65 percent", 65),
        ("percent", "half|a half|1/2", 50),
        ("percent", "half a percent|.5%", 0.5),
        ("number", "minus three|-3|−3|negative 3", -3),
        ("number", "a hundred and five|one oh five|number 105", 105),
        ("number", "1,500,000|one point five million|1.5 million", 1_500_000),
        ("number", "two and a half|2½|2 1/2|two point five|2.50", 2.5),
        ("number", "one point oh five", 1.05),
        ("number", "half a dozen", 6),
        ("number", "five quarters|one and a quarter", 1.25),
        ("number", "nineteen eighty four", 1984),
        ("ordinal", "the twenty-second|22nd|the twenty second one|22", 22),
        ("temperature", "21|21°|21ºC|21℃|twenty one degrees celsius|69.8 F|294.15 kelvin", 21),
        ("temperature", "five below zero|5 degrees below|minus 5 degrees", -5),
        ("temperature", "three fifty degrees", 350),
    ),
)
def test_digits_and_words_agree(kind, text, value):
    found = resolve(kind, text)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("language", "text", "seconds"),
    rows(
        ("en", "two and a half minutes|2.5 mins|two minutes and a half|2 minutes 30|2m30s|0:02:30", 150),
        ("en", "a quarter of an hour|quarter hour|fifteen-minute|for another 15 minutes|15 more minutes", 900),
        ("en", "an hour and a half|hour and a half|1 hour, 30 minutes|one hour thirty|1h30", 5400),
        ("en", "two and a half hours|2 and a 1/2 hours|2 and 1/2 hours|2½ hours", 9000),
        ("en", "twenty second|20 seconds|a third of a minute", 20),
        ("de", "anderthalb Stunden|1,5 Stunden|eine Stunde und dreißig Minuten", 5400),
        ("de", "zweieinhalb Minuten", 150),
        ("fr", "trois quarts d’heure|quarante-cinq minutes", 2700),
        ("es", "hora y media|una hora y treinta minutos", 5400),
        ("it", "mezz'ora|trenta minuti", 1800),
        ("it", "un secondo", 1),
        ("nl", "een uur en een kwartier|vijf kwartier|75 min", 4500),
        ("pt-BR", "meia hora", 1800),
        ("pl", "dwie i pół minuty|sto pięćdziesiąt sekund", 150),
    ),
)
def test_durations(language, text, seconds):
    assert resolve("duration", text, language) == timedelta(seconds=seconds)


@pytest.mark.parametrize(
    ("language", "kind", "text", "value"),
    [
        ("de", "temperature", "minus drei komma fünf Grad", -3.5),
        ("de", "number", "1.000", 1000),
        ("de", "ordinal", "dritten", 3),
        ("fr", "percent", "cent pour cent", 100),
        ("fr", "number", "1 000", 1000),
        ("es", "temperature", "veintiún grados y medio", 21.5),
        ("es", "ordinal", "segundo", 2),
        ("es", "ordinal", "cuarto", 4),
        ("nl", "temperature", "min drie graden", -3),
        ("pl", "ordinal", "dwudziestego trzeciego", 23),
        ("pl", "percent", "do pięćdziesięciu procent", 50),
        ("sv", "temperature", "21,5 °C", 21.5),
        ("ar", "percent", "٦٥%", 65),
    ],
)
def test_other_languages(language, kind, text, value):
    assert resolve(kind, text, language) == value


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    rows(
        ("number", "|purple|a few|one two|5-10|third|hundreds|2^3|5²|$5|1,5|1/0|" + "9" * 40, "unclear"),
        ("percent", "21 degrees|five ten", "unclear"),
        ("temperature", "20%|degrees", "unclear"),
        ("ordinal", "last|3.5|thirds", "unclear"),
        (
            "duration",
            "minutes|two half minutes|1:30|5-10 minutes|-5 minutes|2 months|5 minutes 2 hours|5 minutes and",
            "unclear",
        ),
        ("duration", "12|twelve", "no_unit"),
    ),
)
def test_nothing_is_guessed(kind, text, reason):
    assert refusal(kind, text).reason == reason


def test_a_mark_with_two_readings_is_refused():
    assert refusal("number", "1.000", "es").reason == "ambiguous"


def test_a_percentage_is_no_number_on_another_scale():
    assert resolve("number", "5 percent", max=100) == 5
    assert refusal("number", "5 percent", max=10).reason == "unclear"


def test_limits_are_spoken_and_never_clamped():
    error = refusal("percent", "150%", max=100.0)
    assert (str(error), error.reason, error.limit) == ("That is more than 100.", "too_high", 100)
    error = refusal("duration", "ten seconds", min=120)
    assert (str(error), error.reason, error.limit) == ("That is less than 2 minutes.", "too_low", 120)
    assert resolve("percent", "100%", min=100, max=100) == 100


def test_limits_apply_after_conversion():
    assert resolve("temperature", "20 celsius", unit="F", min=60) == 68
    assert refusal("temperature", "20", unit="F", min=60).reason == "too_low"


def test_supported():
    assert values.supported("en_GB") == set(values.TYPES)
    assert values.supported("pt-BR") == set(values.TYPES) - {"datetime", "period", "schedule"}
    assert values.supported("ja") == {"text", "number", "percent", "temperature"}


def test_digits_keep_their_words_places():
    assert values.digits(keys("heater twenty-two and a hundred and five ones"), "en") == [
        ("heater", 0, 1),
        ("22", 1, 3),
        ("and", 3, 4),
        ("105", 4, 8),
        ("ones", 8, 9),
    ]
    assert values.digits(keys("vingt et un et"), "fr") == [("21", 0, 3), ("et", 3, 4)]
    assert values.digits(["två"], "sv") == [("två", 0, 1)]


def test_importing_loads_no_parser():
    code = (
        "import sys, slu_sdk.values; print([m for m in ('text_to_num', 'slu_sdk.values.phrases') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@settings(deadline=None, derandomize=True, max_examples=400)
@given(st.sampled_from(LANGUAGES), st.integers(-99, 999_999))
def test_a_spelled_number_comes_back(language, number):
    assert resolve("number", spell(number, language), language) == number


@settings(deadline=None, derandomize=True)
@given(st.integers(1, 2000))
def test_a_spelled_ordinal_comes_back(number):
    assert resolve("ordinal", spell(number, rules="spellout-ordinal")) == number


@settings(deadline=None, derandomize=True)
@given(st.integers(0, 99), st.integers(0, 59), st.integers(0, 59), st.sampled_from([str, spell]))
def test_a_spelled_duration_comes_back(hours, minutes, seconds, say):
    text = f"{say(hours)} hours {say(minutes)} minutes and {say(seconds)} seconds"
    assert resolve("duration", text) == timedelta(hours=hours, minutes=minutes, seconds=seconds)


@pytest.mark.parametrize("language", [*LANGUAGES, "sv"])
def test_made_up_values_resolve_and_survive_json(language):
    rng = random.Random(0)
    for kind in sorted(values.supported(language) - {"text"}):
        befores = ("", "at", "for", "on", "to", "from", "a", "in") * (100 if language == "en" else 10)
        texts = {made_up(kind, SlotSpec(), language, rng, before) for before in befores}
        assert len(texts) > 10
        for text in texts:
            assert kind == "schedule" or keys(text)[0] not in ("at", "on", "for", "from", "to")
            try:
                value = resolve(kind, text, language, prefer="morning")
            except Unresolved as error:
                # A made-up time cannot know the clock, and a schedule's days are also said without their hour.
                lacks = kind == "schedule" and error.reason in ("no_hour", "no_day") and " at " not in text
                lacks |= error.reason == "ambiguous" and "midnight" in text  # as the first begins, or as it ends
                assert error.reason == "past" or error.choices or lacks, text
            else:
                assert values.from_json(kind, json.loads(json.dumps(values.to_json(value)))) == value


@pytest.mark.parametrize(
    ("kind", "spec"),
    [
        ("number", {"min": 0.1, "max": 0.9}),
        ("number", {"min": 2700, "max": 6500}),
        ("number", {"max": -5}),
        ("number", {"min": 7, "max": 7}),
        ("ordinal", {"min": 40}),
        ("percent", {"min": -100, "max": 20}),
        ("temperature", {"min": 60, "max": 80, "unit": "F"}),
        ("duration", {"min": 1, "max": 5}),
        ("duration", {"min": 30 * 86400}),
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_made_up_values_keep_to_the_range(kind, spec, language):
    rng = random.Random(0)
    for _ in range(100):
        value = values.to_json(resolve(kind, made_up(kind, SlotSpec(**spec), language, rng), language, **spec))
        assert spec.get("min", value) <= value <= spec.get("max", value)


def test_made_up_values_fit_their_sentence():
    rng = random.Random(0)
    for _ in range(200):
        assert not {"%", "percent"} & set(keys(made_up("percent", SlotSpec(), "en", rng, unit=False)))
        assert not {"minutes", "hours", "an"} & set(keys(made_up("duration", SlotSpec(), "en", rng, "a")))
        assert keys(made_up("datetime", SlotSpec(), "en", rng, "at"))[0] not in ("in", "tomorrow", "friday")


PIECES = """0 1 2 5 12 13 29 31 45 99 1930 2026 9999 0000 6:45 1/2 2/30 0/0 2026/13/01 1.5 - . , % ° 1st 0th 99th
    a and at
    the of to from in on half quarter point minus past before after ago later next last this between second minutes
    hour day week weekend month years am pm noon midnight now today tonight tomorrow morning night friday may rest
    every other mondays weekdays except starting once twenty hundred million oh dozen ½""".split()  # noqa: SIM905


@settings(deadline=None, derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join) | st.text(), st.sampled_from(["en", "de", "pl", ""]))
def test_any_text_gives_a_value_or_a_reason(text, language):
    for kind in sorted(values.TYPES):
        with suppress(Unresolved):
            assert values.resolve(kind, text, SlotSpec(), language=language, now=NOW, later=text[::-1]) is not None


@pytest.mark.parametrize(("limit", "spoken"), [(1e6, "1000000"), (1234567, "1234567"), (2.5, "2.5")])
def test_a_reworded_prompt_has_the_whole_limit(limit, spoken):
    assert Unresolved("too_high", limit).sentence("Höchstens {limit}.") == f"Höchstens {spoken}."
