"""Made-up spoken values for training, so that one example with a duration teaches all durations."""

import math
import re
from collections.abc import Callable
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

from slu_sdk.schema import SlotSpec
from slu_sdk.values.amounts import SECONDS
from slu_sdk.values.languages import lookup


class _Words(NamedTuple):
    """A language's commonest words. Each unit is "one of it/several"."""

    percent: str = "%"
    degrees: str = "°"
    minus: str = "-"
    point: str = ""
    link: str = ""
    units: str = ""  # days, hours, minutes, seconds
    idioms: tuple[tuple[str, int], ...] = ()  # with their seconds


def _idioms(half_hour: str, quarter: str, hour_and_half: str) -> tuple[tuple[str, int], ...]:
    return (half_hour, 1800), (quarter, 900), (hour_and_half, 5400)


# fmt: off
_WORDS = {
    "en": _Words("percent", "degrees", "minus", "point", "and",
        "one day/days,one hour/hours,one minute/minutes,one second/seconds",
        (*_idioms("half an hour", "a quarter of an hour", "an hour and a half"), ("half an hour", 1800),
         ("an hour", 3600), ("an hour", 3600), ("a minute", 60), ("a half hour", 1800), ("half a minute", 30),
         ("a minute and a half", 90), ("three quarters of an hour", 2700), ("quarter of an hour", 900),
         ("an hour and a quarter", 4500), ("a couple of minutes", 120), ("a couple of hours", 7200),
         ("a day", 86400), ("a week", 604800), ("two weeks", 1209600))),
    "de": _Words("prozent", "grad", "minus", "komma", "und",
        "einen tag/tage,eine stunde/stunden,eine minute/minuten,eine sekunde/sekunden",
        _idioms("eine halbe stunde", "eine viertelstunde", "anderthalb stunden")),
    "fr": _Words("pour cent", "degrés", "moins", "virgule", "et",
        "un jour/jours,une heure/heures,une minute/minutes,une seconde/secondes",
        _idioms("une demi-heure", "un quart d'heure", "une heure et demie")),
    "es": _Words("por ciento", "grados", "menos", "coma", "y",
        "un día/días,una hora/horas,un minuto/minutos,un segundo/segundos",
        _idioms("media hora", "un cuarto de hora", "una hora y media")),
    "it": _Words("per cento", "gradi", "meno", "virgola", "e",
        "un giorno/giorni,un'ora/ore,un minuto/minuti,un secondo/secondi",
        _idioms("mezz'ora", "un quarto d'ora", "un'ora e mezza")),
    "nl": _Words("procent", "graden", "min", "komma", "en",
        "een dag/dagen,een uur/uur,een minuut/minuten,een seconde/seconden",
        _idioms("een half uur", "een kwartier", "anderhalf uur")),
    "pt": _Words("por cento", "graus", "menos", "vírgula", "e",
        "um dia/dias,uma hora/horas,um minuto/minutos,um segundo/segundos",
        _idioms("meia hora", "um quarto de hora", "uma hora e meia")),
    "pl": _Words("procent", "stopni", "minus", "przecinek", "i",
        "jeden dzień/dni,jedną godzinę/godzin,jedną minutę/minut,jedną sekundę/sekund",
        _idioms("pół godziny", "kwadrans", "półtorej godziny")),
}
# fmt: on
_ORDINAL_RULES = dict.fromkeys(("fr", "es", "it", "pt"), "spellout-ordinal-masculine")
_POLISH_ORDINALS = ("pierwszy", "drugi", "trzeci", "czwarty", "piąty", "szósty", "siódmy", "ósmy", "dziewiąty")
_UNITS = ("day", "hour", "minute", "second")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905


@cache
def _engine(code: str) -> RbnfEngine:
    return RbnfEngine.for_language(code)


@lru_cache(maxsize=8192)
def _spell(number: int, code: str = "en", ordinal: bool = False) -> str:
    rules = _ORDINAL_RULES.get(code, "spellout-ordinal") if ordinal else "spellout-numbering"
    return _engine(code).format_number(number, ruleset_names=[rules]).text.replace("\xad", "").replace("-", " ").lower()


def _pick(rng: Random, *choices: str) -> str:
    """One of the choices, the earlier ones more often."""
    return choices[int(len(choices) * rng.random() ** 1.7)]


def _say(value: float, code: str, rng: Random, spelled: bool) -> str:
    written = f"{value:f}".rstrip("0").rstrip(".")
    if not spelled or code not in _WORDS or abs(value) >= 10**6:
        return written if code == "en" or len(written.partition(".")[2]) == 3 else written.replace(".", ",")
    words = _WORDS[code]
    whole, _, decimals = written.lstrip("-").partition(".")
    text = _spell(int(whole), code)
    if code == "en" and int(whole) >= 100:
        text = text.replace("hundred ", _pick(rng, "hundred and ", "hundred "))
        text = _pick(rng, "one", "a") + text[3:] if text.startswith("one ") else text
    if decimals == "5" and code == "en" and whole != "0" and rng.random() < 0.5:
        text += " and a half"
    elif decimals:
        text = " ".join([text, words.point, *(_spell(int(digit), code) for digit in decimals)])
    return f"{words.minus} {text}" if value < 0 else text


def _within(spec: SlotSpec, low: float, high: float) -> tuple[float, float]:
    """The slot's range, with the usual one for any end that it leaves open."""
    width = high - low
    if spec.min is not None:
        low, high = spec.min, high if high > spec.min else spec.min + width
    if spec.max is not None:
        low, high = low if low < spec.max or spec.min is not None else spec.max - width, spec.max
    return low, high


def _draw(low: float, high: float, rng: Random, halves: float, small: bool = False) -> float:
    """A number in the range; round ones most often."""
    if high - low <= 1 and (math.floor(high) < low or rng.random() < halves * 5):
        return min(max(round(rng.uniform(low, high), rng.choice((1, 2))), low), high)
    first, last = math.ceil(low), math.floor(high)
    value = first + int((last - first + 1) * rng.random() ** (3 if small and first >= 0 else 1))
    if value > 12 and last - first > 40 and rng.random() < 0.55:
        step = rng.choice((5, 10)) if value < 500 else 10 ** (len(str(value)) - 2)
        value = max(first, min(last, round(value / step) * step))
    return value + 0.5 if rng.random() < halves and value + 0.5 <= high else value


def _ordinal(number: int, code: str, spelled: bool) -> str:
    if code == "pl":
        return _POLISH_ORDINALS[number - 1] if spelled and 0 < number < 10 else str(number)
    if spelled and 0 < number <= (100 if code == "en" else 10):
        return _spell(number, code, True)
    if code != "en":
        return str(number)
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _temperature(spec: SlotSpec, code: str, rng: Random, spelled: bool, unit: bool) -> str:
    scale = {"F": "fahrenheit", "K": "kelvin"}.get((spec.unit or "C").lstrip("°")[:1].upper(), "celsius")
    usual = {"celsius": (12, 30), "fahrenheit": (55, 85), "kelvin": (2000, 6500)}[scale]
    low, high = _within(spec, *(usual if rng.random() < 0.85 else (usual[0] - 35, usual[1] + 200)))
    text = _say(_draw(low, high, rng, 0.1), code, rng, spelled)
    if not unit or rng.random() < 0.2:
        return text
    if code not in _WORDS or (not spelled and rng.random() < 0.2):
        return text + _pick(rng, "°", f"°{scale[0].upper()}")
    degrees = _WORDS[code].degrees
    return f"{text} {_pick(rng, degrees, degrees, degrees, f'{degrees} {scale}', scale)}"


def _count(count: int, unit: str, code: str, rng: Random, spelled: bool) -> str:
    one, several = _WORDS[code].units.split(",")[_UNITS.index(unit)].split("/")
    if count == 1:
        return one if spelled or code != "en" else f"1 {unit}"
    if code == "pl" and unit != "day" and count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14):
        several += "y"
    number = _say(count, code, rng, spelled)
    if (code == "pl" and unit != "day") or (code == "pt" and unit == "hour"):  # feminine
        number = re.sub(r"dois$", "duas", re.sub(r"dwa$", "dwie", number))
    return f"{number} {several}"


def _any_duration(code: str, rng: Random, spelled: bool) -> tuple[str, float]:
    form = rng.random()
    if form < 0.14:
        return rng.choice(_WORDS[code].idioms)
    if form < 0.22 and code == "en":
        unit, count = _pick(rng, "minute", "hour"), rng.randint(1, 9)
        amount = _say(count + 0.5, code, rng, True) if spelled else _pick(rng, f"{count}.5", f"{count} and a half")
        return f"{amount} {unit}s", (count + 0.5) * SECONDS[unit]
    if form < 0.38:
        units = rng.choice((_UNITS[1:3], _UNITS[2:]) * 4 + (_UNITS[1:],))
        parts = {unit: int(_draw(1, 5 if unit == units[0] else 59, rng, 0)) for unit in units}
    else:
        unit = rng.choice(("minute",) * 11 + ("hour", "hour", "second", "second") * 2 + ("day",))
        parts = {unit: int(_draw(1, {"day": 14, "hour": 12}.get(unit, 90), rng, 0, small=unit == "minute"))}
    *larger, last = (_count(count, unit, code, rng, spelled) for unit, count in parts.items())
    link = [_WORDS[code].link] if larger and rng.random() < 0.6 else []
    return " ".join([*larger, *link, last]), sum(SECONDS[unit] * count for unit, count in parts.items())


def _duration(spec: SlotSpec, code: str, rng: Random, spelled: bool, before: str) -> str:
    low, high = _within(spec, 0, math.inf)
    for _ in range(12):
        text, seconds = _any_duration(code, rng, spelled)
        if low <= seconds <= high and not (before in ("a", "an") and ("couple" in text or " a " in text[-12:])):
            break
    else:  # a range that everyday durations seldom fall in
        low, high = _within(spec, 0, 86400)
        unit = next((unit for unit in _UNITS if math.ceil(max(low, 1) / SECONDS[unit]) * SECONDS[unit] <= high), "")
        if not unit:
            return f"{_say(high, code, rng, False)} s"
        count = rng.randint(math.ceil(max(low, 1) / SECONDS[unit]), int(high // SECONDS[unit]))
        text = _count(count, unit, code, rng, spelled)
    if code == "en" and before in ("a", "an", "the", "my"):  # "a ten minute timer"
        text = {"an hour": "one hour", "a minute": "one minute", "a day": "one day", "a week": "one week"}.get(
            text, text
        )
        text = " ".join(word.removesuffix("s") for word in text.removeprefix("a ").split())
        return text.replace("half an", "half").replace("half a ", "half ").replace("quarter of an", "quarter")
    return text


def _clock(rng: Random, spelled: bool, part: str = "") -> str:
    """A time of day. With `part`, one that falls in it and has no am or pm."""
    hour = rng.choice({"morning": range(5, 12), "afternoon": range(1, 6), "": range(1, 13)}.get(part, range(6, 12)))
    minute = rng.choice((0, 0, 0, 0, 0, 30, 30, 15, 45, rng.randrange(5, 60, 5), rng.randrange(1, 60)))
    said = _spell(hour) if spelled else str(hour)
    form = rng.random()
    if not part and form < 0.04:
        return _pick(rng, "noon", "midnight", "midday", f"{_spell(12) if spelled else 12} noon")
    if not part and form < 0.08 and not spelled:
        return f"{rng.randrange(24):02}:{minute:02}"
    if form > 0.88:
        few = rng.choice((5, 10, 20, 25))
        lead = _spell(few) if spelled else str(few)
        ways = (
            "half past",
            "quarter past",
            "quarter to",
            f"{lead} past",
            f"{lead} to",
            "a quarter to",
            "quarter after",
        )
        return f"{_pick(rng, *ways, 'a quarter past', f'{lead} minutes past', 'half')} {said}"
    if not minute:
        said += " o'clock" if form > 0.72 else ""
    elif spelled:
        said += f" {'oh ' if minute < 10 else ''}{_spell(minute)}"
    else:
        said += f"{_pick(rng, ':', ':', ':', ' ', '.')}{minute:02}"
    if part or said.endswith("clock") or rng.random() < 0.3:
        return said
    half = rng.choice("ap")
    return said + _pick(rng, f" {half}m", f" {half}.m.", f" {half}m" if spelled else f"{half}m", f" {half}. m.")


def _date(rng: Random, spelled: bool) -> str:
    month, number = rng.choice(_MONTHS), rng.randint(1, 28)
    day = _ordinal(number, "en", spelled)
    ways = (f"{month} {day}", f"the {day} of {month}", f"the {day}", f"{month} the {day}", f"{day} of {month}")
    return _pick(rng, *ways, f"{day} {month}", f"{month} {day if spelled else number}")


def _day(rng: Random, spelled: bool, before: str) -> str:
    form, weekday = rng.random(), rng.choice(_WEEKDAYS)
    if before != "on" and form < 0.45:
        return _pick(rng, "tomorrow", "tomorrow", "tomorrow", "today", "today", "the day after tomorrow")
    if form < 0.8:
        return _pick(rng, weekday, weekday, weekday, f"next {weekday}", f"this {weekday}", f"{weekday} next week")
    return _date(rng, spelled)


def _datetime(rng: Random, spelled: bool, before: str) -> str:
    form = rng.random()
    if before == "in" or (form < 0.15 and before not in ("at", "on", "from", "to", "until", "by", "a", "an", "the")):
        length = _duration(SlotSpec(min=10, max=12 * 3600), "en", rng, spelled, "")
        if before == "in":
            return length
        return f"{length} from now" if before == "for" or rng.random() < 0.2 else f"in {length}"
    part = rng.choice(("morning", "morning", "afternoon", "evening", "night")) if rng.random() < 0.28 else ""
    clock = _clock(rng, spelled, part)
    in_part = part and ("at night" if part == "night" else f"in the {part}")
    if before in ("a", "an", "the", "my") or (before != "on" and form < 0.55):
        this_part = part and ("tonight" if part == "night" else f"this {part}")
        return f"{clock} {_pick(rng, in_part, in_part, this_part)}".strip()
    day = _day(rng, spelled, before)
    if part and (day == "tomorrow" or day.endswith(_WEEKDAYS)) and rng.random() < 0.7:
        day, in_part = f"{day} {part}", ""
    elif part and day == "today":
        day, in_part = "tonight" if part == "night" else f"this {part}", ""
    clock = f"{clock} {in_part}".strip()
    dated = not any(word in day for word in ("day", "tomorrow", "this", "tonight"))
    if before == "at" or (before != "on" and rng.random() < 0.4):
        return f"{clock} {'on ' if dated or (day.startswith(_WEEKDAYS) and rng.random() < 0.7) else ''}{day}"
    return f"{day} {'at ' if dated or rng.random() < 0.85 else ''}{clock}"


def _period(rng: Random, spelled: bool, before: str) -> str:
    form, part = rng.random(), rng.choice(("morning", "afternoon", "evening", "night"))
    if before == "in":
        count = _say(rng.randint(2, 10), "en", rng, spelled)
        return _pick(rng, "the morning", "the afternoon", "the evening", rng.choice(_MONTHS), f"the next {count} days")
    if before in ("the", "this", "next"):
        return _pick(rng, "weekend", "week", "month", "morning", "afternoon", "evening")
    if form < 0.5 or (before == "on" and form < 0.85):
        return _day(rng, spelled, before)
    if form < 0.62 or before == "on":
        return f"{rng.choice(_WEEKDAYS) if before == 'on' or rng.random() < 0.4 else 'tomorrow'} {part}"
    if form < 0.72:
        return _pick(rng, "tonight", "this evening", "this afternoon", "this morning", "yesterday", "last night")
    ways: tuple[str, ...]
    if form < 0.93:
        weekend = "the weekend" if before else "this weekend"
        ways = ("this weekend", "this week", "next week", weekend, "next weekend", "this month", "next month")
        return _pick(rng, *ways, "last week", "this year", "last month")
    count = _say(rng.randint(2, 10), "en", rng, spelled)
    if not before:
        return _pick(rng, "right now", "now", f"in {count} days", f"{count} days from now", "a week from today")
    ways = (f"the next {count} days", f"the next {count} hours", "the rest of the week", "the rest of the day")
    return _pick(rng, *ways, f"the last {count} days", f"{rng.choice(_WEEKDAYS[:3])} to {rng.choice(_WEEKDAYS[3:])}")


_TIMES: dict[str, Callable[[Random, bool, str], str]] = {"datetime": _datetime, "period": _period}


def made_up(kind: str, spec: SlotSpec, language: str, rng: Random, before: str = "", *, unit: bool = True) -> str:
    """A value of a built-in type as someone might say it, within the slot's range.

    `before` is the word in front of the slot. `unit` false leaves off "percent" or "degrees".
    """
    code, spelled, before = lookup(language).code, rng.random() < 0.5, before.lower()
    if kind in _TIMES:
        return _TIMES[kind](rng, spelled, before)
    if kind == "duration":
        return _duration(spec, code, rng, spelled, before)
    if kind == "temperature":
        return _temperature(spec, code, rng, spelled, unit)
    if kind == "ordinal":
        low, high = _within(spec, 1, 31)
        return _ordinal(int(_draw(math.ceil(low), high, rng, 0, small=True)), code, spelled)
    if kind == "number":
        low, high = _within(spec, 1, 100 if rng.random() < 0.9 else 2000)
        return _say(_draw(low, high, rng, 0.03, small=spec.max is None or high > 100), code, rng, spelled)
    text = _say(_draw(*_within(spec, 0, 100), rng, 0.01), code, rng, spelled)
    if not unit or rng.random() < 0.2:
        return text
    return (
        f"{text}%" if code not in _WORDS or (not spelled and rng.random() < 0.6) else f"{text} {_WORDS[code].percent}"
    )
