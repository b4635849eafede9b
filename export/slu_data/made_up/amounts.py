"""Made-up numbers and lengths of time, in each language that has words for them."""

import math
import re
from functools import cache, lru_cache
from random import Random
from typing import Any, NamedTuple

from unicode_rbnf import RbnfEngine

from slu_sdk.schema import SlotSpec
from slu_sdk.values.amounts import SECONDS
from slu_sdk.values.languages import lookup, word_file

_POLISH_ORDINALS = ("pierwszy", "drugi", "trzeci", "czwarty", "piąty", "szósty", "siódmy", "ósmy", "dziewiąty")
_UNITS = ("day", "hour", "minute", "second")
_WITH_ONE = {"an hour": "one hour", "a minute": "one minute", "a day": "one day", "a week": "one week"}
ARTICLES = ("a", "an", "the", "my")


class Wanted(NamedTuple):
    """What a maker is told."""

    spec: SlotSpec
    code: str  # of the language
    rng: Random
    spelled: bool  # in words rather than digits
    before: str  # the word in front of the slot
    unit: bool  # false leaves off "percent" or "degrees"


@cache
def _words(code: str) -> Any:
    """The language's commonest words for values, or none."""
    return word_file(code)["spoken"] if lookup(code).spelled else {}


@cache
def _engine(code: str) -> RbnfEngine:
    return RbnfEngine.for_language(code)


@lru_cache(maxsize=8192)
def spell(number: int, code: str = "en", ordinal: bool = False) -> str:
    rules = _words(code)["ordinal_rules"] if ordinal else "spellout-numbering"
    return _engine(code).format_number(number, ruleset_names=[rules]).text.replace("\xad", "").replace("-", " ").lower()


def pick(rng: Random, *choices: str) -> str:
    """One of the choices, the earlier ones more often."""
    return choices[int(len(choices) * rng.random() ** 1.7)]


def say(value: float, code: str, rng: Random, spelled: bool) -> str:
    written = f"{value:f}".rstrip("0").rstrip(".")
    if not spelled or not _words(code) or abs(value) >= 10**6:
        return written if code == "en" or len(written.partition(".")[2]) == 3 else written.replace(".", ",")
    words = _words(code)
    whole, _, decimals = written.lstrip("-").partition(".")
    text = spell(int(whole), code)
    if code == "en" and int(whole) >= 100:
        text = text.replace("hundred ", pick(rng, "hundred and ", "hundred "))
        text = pick(rng, "one", "a") + text[3:] if text.startswith("one ") else text
    if decimals == "5" and code == "en" and whole != "0" and rng.random() < 0.5:
        text += " and a half"
    elif decimals:
        text = " ".join([text, words["point"], *(spell(int(digit), code) for digit in decimals)])
    return f"{words['minus']} {text}" if value < 0 else text


def _within(spec: SlotSpec, low: float, high: float) -> tuple[float, float]:
    """The slot's range, with the usual one for any end that it leaves open."""
    width = high - low
    if spec.min is not None:
        low, high = spec.min, high if high > spec.min else spec.min + width
    if spec.max is not None:
        low, high = low if low < spec.max or spec.min is not None else spec.max - width, spec.max
    return low, high


def _draw(low: float, high: float, rng: Random, halves: float, small: bool = False) -> float:
    """A number in the range; round ones most often. `halves` is the chance of x.5, and `small` favours the low end."""
    if high - low <= 1 and (math.floor(high) < low or rng.random() < halves * 5):
        return min(max(round(rng.uniform(low, high), rng.choice((1, 2))), low), high)
    first, last = math.ceil(low), math.floor(high)
    value = first + int((last - first + 1) * rng.random() ** (3 if small and first >= 0 else 1))
    if value > 12 and last - first > 40 and rng.random() < 0.55:
        step = rng.choice((5, 10)) if value < 500 else 10 ** (len(str(value)) - 2)
        value = max(first, min(last, round(value / step) * step))
    return value + 0.5 if rng.random() < halves and value + 0.5 <= high else value


def say_ordinal(number: int, code: str, spelled: bool) -> str:
    if code == "pl":
        return _POLISH_ORDINALS[number - 1] if spelled and 0 < number < 10 else str(number)
    if spelled and 0 < number <= (100 if code == "en" else 10):
        return spell(number, code, True)
    if code != "en":
        return str(number)
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def temperature(wanted: Wanted) -> str:
    spec, code, rng, spelled, _, unit = wanted
    scale = {"F": "fahrenheit", "K": "kelvin"}.get((spec.unit or "C").lstrip("°")[:1].upper(), "celsius")
    usual = {"celsius": (12, 30), "fahrenheit": (55, 85), "kelvin": (2000, 6500)}[scale]
    low, high = _within(spec, *(usual if rng.random() < 0.85 else (usual[0] - 35, usual[1] + 200)))
    text = say(_draw(low, high, rng, 0.1), code, rng, spelled)
    if not unit or rng.random() < 0.2:
        return text
    if not _words(code) or (not spelled and rng.random() < 0.2):
        return text + pick(rng, "°", f"°{scale[0].upper()}")
    degrees = _words(code)["degrees"]
    return f"{text} {pick(rng, degrees, degrees, degrees, f'{degrees} {scale}', scale)}"


def _count(count: int, unit: str, code: str, rng: Random, spelled: bool) -> str:
    one, several = _words(code)[unit]
    if count == 1:
        return one if spelled or code != "en" else f"1 {unit}"
    if code == "pl" and unit != "day" and count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14):
        several += "y"
    number = say(count, code, rng, spelled)
    if (code == "pl" and unit != "day") or (code == "pt" and unit == "hour"):  # feminine
        number = re.sub(r"dois$", "duas", re.sub(r"dwa$", "dwie", number))
    return f"{number} {several}"


def _any_duration(code: str, rng: Random, spelled: bool) -> tuple[str, float]:
    form = rng.random()
    if form < 0.14:
        idioms: dict[str, int] = _words(code)["durations"]
        return rng.choice(list(idioms.items()))
    if form < 0.22 and code == "en":
        unit, count = pick(rng, "minute", "hour"), rng.randint(1, 9)
        amount = say(count + 0.5, code, rng, True) if spelled else pick(rng, f"{count}.5", f"{count} and a half")
        return f"{amount} {unit}s", (count + 0.5) * SECONDS[unit]
    if form < 0.38:
        units = rng.choice((_UNITS[1:3], _UNITS[2:]) * 4 + (_UNITS[1:],))
        parts = {unit: int(_draw(1, 5 if unit == units[0] else 59, rng, 0)) for unit in units}
    else:
        unit = rng.choice(("minute",) * 11 + ("hour", "hour", "second", "second") * 2 + ("day",))
        parts = {unit: int(_draw(1, {"day": 14, "hour": 12}.get(unit, 90), rng, 0, small=unit == "minute"))}
    *larger, last = (_count(count, unit, code, rng, spelled) for unit, count in parts.items())
    link = [lookup(code).link] if larger and rng.random() < 0.6 else []
    return " ".join([*larger, *link, last]), sum(SECONDS[unit] * count for unit, count in parts.items())


def say_duration(spec: SlotSpec, code: str, rng: Random, spelled: bool, before: str) -> str:
    low, high = _within(spec, 0, math.inf)
    for _ in range(12):
        text, seconds = _any_duration(code, rng, spelled)
        if low <= seconds <= high and not (before in ("a", "an") and ("couple" in text or " a " in text[-12:])):
            break
    else:  # a range that everyday durations seldom fall in
        low, high = _within(spec, 0, 86400)
        unit = next((unit for unit in _UNITS if math.ceil(max(low, 1) / SECONDS[unit]) * SECONDS[unit] <= high), "")
        if not unit:
            return f"{say(high, code, rng, False)} s"
        count = rng.randint(math.ceil(max(low, 1) / SECONDS[unit]), int(high // SECONDS[unit]))
        text = _count(count, unit, code, rng, spelled)
    return _before_a_noun(text) if code == "en" and before in ARTICLES else text


def _before_a_noun(duration: str) -> str:
    """As in "a ten minute timer"."""
    words = _WITH_ONE.get(duration, duration).removeprefix("a ").split()
    text = " ".join(word.removesuffix("s") for word in words)
    return text.replace("half an", "half").replace("half a ", "half ").replace("quarter of an", "quarter")


def number(wanted: Wanted) -> str:
    spec, code, rng, spelled, *_ = wanted
    low, high = _within(spec, 1, 100 if rng.random() < 0.9 else 2000)
    return say(_draw(low, high, rng, 0.03, small=spec.max is None or high > 100), code, rng, spelled)


def ordinal(wanted: Wanted) -> str:
    low, high = _within(wanted.spec, 1, 31)
    return say_ordinal(int(_draw(math.ceil(low), high, wanted.rng, 0, small=True)), wanted.code, wanted.spelled)


def percent(wanted: Wanted) -> str:
    spec, code, rng, spelled, _, unit = wanted
    text = say(_draw(*_within(spec, 0, 100), rng, 0.01), code, rng, spelled)
    if not unit or rng.random() < 0.2:
        return text
    if not _words(code) or (not spelled and rng.random() < 0.6):
        return f"{text}%"
    return f"{text} {_words(code)['percent']}"


def duration(wanted: Wanted) -> str:
    return say_duration(wanted.spec, wanted.code, wanted.rng, wanted.spelled, wanted.before)
