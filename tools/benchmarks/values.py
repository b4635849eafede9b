"""How many real spans resolve, how many resolve wrongly, and what resolving costs.

    python tools/benchmarks/values.py DATA [--split train|test] [--show] [--libraries]

DATA holds massive/, restaurant8k/, topv2/ and recognizers_text/. Of Recognizers-Text, the even cases are `train`. Of
TOPv2, the development rows are `test`.
"""

import argparse
import json
import math
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from slu_data.made_up import made_up
from slu_sdk import values
from slu_sdk.schema import SlotSpec
from slu_sdk.text import words

# When each corpus was collected, as far as its dates show. A weekday has to agree with its date.
CLOCKS = {
    "massive": datetime(2017, 3, 1, 0, 1, tzinfo=UTC),
    "restaurant8k": datetime(2018, 8, 1, 0, 1, tzinfo=UTC),
    "topv2": datetime(2019, 3, 5, 10, 1, tzinfo=UTC),
}
AM_OR_PM = re.compile(r"(?<=\d) ?[ap]\.?m\b\.?", re.IGNORECASE)

# A span names no definite time if it recurs, is vague, or is open at one end. The resolver has no say in this.
INDEFINITE = re.compile(
    r"\b(every\w*|each|daily|weekly|monthly|weekdays|weekends|mornings|evenings|nights"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)days|few|some|several|soon|future)\b"
    r"|^(before|after) (?!.*(minute|hour|day|week))"
)
# Our type for each of Recognizers-Text's, and the part of an ISO time that its labels of that type give.
KINDS = {"date": "period", "daterange": "period", "datetimerange": "period", "timerange": "period", "time": "datetime"}
KINDS |= {"percentage": "percent", "set": "period"}
CUTS = {"time": slice(11, 19), "timerange": slice(11, 19), "date": slice(10), "daterange": slice(10)}
START_UP = """
import dataclasses, datetime, re, resource, time, typing, slu_sdk.errors, slu_sdk.schema, slu_sdk.text.words
memory = lambda: int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() / 1e6
before, start = memory(), time.process_time()
{}
print((time.process_time() - start) * 1e3, memory() - before)
"""
FIRST_CALL = "from slu_sdk import values; values.digits(['heater', 'two'], 'en')"
EVERY_TYPE = """
said = {"percent": "65%", "datetime": "friday at 6 pm", "period": "from 2 to 4 pm", "schedule": "daily at noon"}
for kind, text in said.items():
    values.resolve(kind, text, slu_sdk.schema.SlotSpec(), language="en", now=datetime.datetime.now())
"""


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def attempt(kind: str, text: str, now: datetime, unit: str | None = None, language: str = "en") -> Any:
    try:
        return values.resolve(kind, text, SlotSpec(unit=unit), language=language, now=now)
    except values.Unresolved:
        return None


def spans(data: Path, split: str) -> Iterator[tuple[str, str, str]]:
    """Corpus, slot and text of every time and date span."""
    for line in (data / "massive/en-US.jsonl").read_text(encoding="utf-8-sig").splitlines():
        row = json.loads(line)
        if row["partition"] == split:
            yield from (("massive", *found) for found in re.findall(r"\[(time|date) : (.*?)\]", row["annot_utt"]))
    for row in read(data / "restaurant8k" / ("test.json" if split == "test" else "train_0.json")):
        for label in row.get("labels", []):
            if label["slot"] in ("time", "date"):
                span, text = label["valueSpan"], row["userInput"]["text"]
                yield "restaurant8k", label["slot"], text[span.get("startIndex", 0) : span["endIndex"]]


def coverage(data: Path, split: str, show: bool) -> list[tuple[str, str, datetime]]:
    """Print the share of spans that resolve as `[datetime, period]`, and return the calls that it took."""
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    calls, resolved = [], {}
    for corpus, slot, text in spans(data, split):
        for kind in ("datetime", "period"):
            calls.append((kind, text, CLOCKS[corpus]))
            if value := attempt(*calls[-1]):
                resolved[corpus, text] = value
                break
        definite = not INDEFINITE.search(text.lower().strip())
        asks = outcome(("datetime", "period"), text, CLOCKS[corpus], "") in ("which_half", "which_day")
        tally[f"{corpus} {slot}"].update(
            all=1, definite=definite, any=bool(value), good=definite and bool(value), asks=definite and asks
        )
    print("| Spans | All | Left out | Resolved, of the rest | Asks, of the rest | Resolved, of all |")
    for name, n in sorted(tally.items()):
        shares = f"{n['good'] / n['definite']:.1%} | {n['asks'] / n['definite']:.1%} | {n['any'] / n['all']:.1%}"
        print(f"| {name} | {n['all']} | {n['all'] - n['definite']} | {shares} |")
    for corpus, text in random.Random(0).sample(sorted(resolved), 100) if show else ():
        print(f"{corpus}: {text} -> {values.to_json(resolved[corpus, text])}")
    return calls


def topv2(data: Path, split: str) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    """Each row's intent and sentence, and its outermost time slots with their words as they were typed."""
    for path in sorted((data / "topv2").glob("*_eval.tsv" if split == "test" else "*_train.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            _, sentence, parse = line.split("\t")
            if "DATE_TIME" in parse:
                yield parse.split()[0][4:], sentence, list(_time_slots(parse, sentence))


def _time_slots(parse: str, sentence: str) -> Iterator[tuple[str, str]]:
    name, depth, tokens = "", 0, list[str]()
    for token in parse.split():
        if not depth:
            if token.startswith("[SL:") and "DATE_TIME" in token:
                name, depth, tokens = token[4:], 1, []
        elif token == "]" or token.startswith(("[IN:", "[SL:")):
            depth += -1 if token == "]" else 1
            if not depth:  # the parse has spaces that the sentence lacks: "6 : 30"
                typed = re.search(r"\s*".join(map(re.escape, tokens)), sentence)
                yield name, typed[0] if typed else " ".join(tokens)
        else:
            tokens.append(token)


def outcome(kinds: tuple[str, ...], text: str, now: datetime, sentence: str) -> Any:
    """The first value that resolves, or else the last reason why none does."""
    for kind in kinds:
        try:
            return values.resolve(kind, text, SlotSpec(), language="en", now=now, sentence=sentence)
        except values.Unresolved as why:
            reason = why.reason
    return reason


def shares(title: str, tally: Counter[str]) -> None:
    parts = (f"{name} {count} ({count / tally.total():.1%})" for name, count in tally.most_common())
    print(f"{title}, {tally.total()}: {', '.join(parts)}")


def recurring(data: Path, split: str, show: bool) -> None:
    """The recurring times of new alarms and reminders, each with its pieces joined."""
    tally, resolved = Counter[str](), {}
    for intent, sentence, slots in topv2(data, split):
        text = " ".join(words for name, words in slots if "RECURRING" in name)
        if text and intent.startswith("CREATE"):
            found = outcome(("schedule",), text, CLOCKS["topv2"], sentence)
            tally[found if isinstance(found, str) else "a rule" if found.rule else "one time"] += 1
            if not isinstance(found, str):
                resolved[text.lower()] = found
    shares("TOPv2's recurring times", tally)
    for text in random.Random(0).sample(sorted(resolved), 100) if show else ():
        print(f"{text} -> {resolved[text].start:%a %d %b %H:%M} {resolved[text].rule}")


def kind_of_miss(meant: datetime, taken: datetime, dated: bool, intent: str) -> str:
    """In the first three, a listener would take the same half, which is why the speaker added the am or pm."""
    if not dated and taken < meant:
        return "the next such hour was taken"
    if meant.hour < 6:
        return "the small hours were meant"
    return "an alarm was taken for the morning" if intent == "CREATE_ALARM" and taken.hour < 12 else "other"


def single_times(data: Path, split: str, show: bool) -> None:
    """TOPv2's other times. Those with an am or pm are tried again without it, to see which half of the day is taken."""
    tally, halves, rng = Counter[str](), defaultdict[str, Counter[str]](Counter), random.Random(0)
    misses = Counter[str]()
    for intent, sentence, slots in topv2(data, split):
        for name, text in slots:
            if "RECURRING" in name or "TIMER" in intent:
                continue
            now = CLOCKS["topv2"].replace(hour=rng.randrange(8, 23))
            found = outcome(("datetime", "period"), text, now, sentence)
            tally[found if isinstance(found, str) else "resolved"] += 1
            bare = AM_OR_PM.sub("", text)
            if bare != text and isinstance(found, datetime) and intent in ("CREATE_ALARM", "CREATE_REMINDER"):
                guess = outcome(("datetime",), bare, now, sentence.replace(text, bare))
                verdict = "asks" if isinstance(guess, str) else "right" if guess.hour == found.hour else "wrong"
                dated = bool(re.search(r"day|tomorrow|\d(st|nd|rd|th)", text.lower()))
                halves[f"{intent} with {'a' if dated else 'no'} day"][verdict] += 1
                if verdict == "wrong":
                    misses[kind := kind_of_miss(found, guess, dated, intent)] += 1
                    if show:
                        print(f"wrong half at {now:%H:%M}, {kind}: {sentence}")
    shares("TOPv2's other times", tally)
    for name, counts in sorted(halves.items()):
        shares(f"Without am or pm, {name}", counts)
    shares("The other half", misses)


def _ends(value: Any) -> list[datetime]:
    return [end.replace(tzinfo=None) for end in (value if isinstance(value, values.Period) else [value])]


def verdict_on_time(value: Any, gold: dict[str, str], text: str) -> str:
    """`right`, `wrong`, or `edges`: the same stretch, with its ends put where docs/values.md says they are."""
    if "Mod" in gold and gold["Mod"] != "approx":  # open at one end
        return "wrong"
    if gold["type"] == "duration":
        return "right" if math.isclose(value.total_seconds(), float(gold["value"])) else "wrong"
    ours = _ends(value)
    if gold["type"] == "date":
        return "right" if str(ours[0].date()) == gold["value"] and ours[1] - ours[0] == timedelta(1) else "wrong"
    theirs = [gold.get(key, "") for key in (("value",) if len(ours) == 1 else ("start", "end"))]
    if [str(end)[CUTS.get(gold["type"], slice(19))] for end in ours] == theirs:
        return "right"
    try:
        day = f"{ours[0].date()} " if gold["type"] == "timerange" else ""
        gaps = [abs(datetime.fromisoformat(day + their) - our) for their, our in zip(theirs, ours, strict=True)]
    except ValueError:
        return "wrong"
    if gold["type"] == "daterange":  # whether the last day named, or today, is inside
        return "edges" if max(gaps) <= timedelta(1) and ours[1] - ours[0] > timedelta(1) else "wrong"
    part_of_day = len(ours) == 2 and not re.search(r"\d", text) and re.search("morning|noon|evening|ni(gh)?te?", text)
    return "edges" if part_of_day and gaps[0] <= timedelta(hours=2) else "wrong"


def verdict(kind: str, result: dict[str, Any], now: datetime) -> tuple[str, Any]:
    gold = result.get("Resolution") or {}
    unit = gold.get("unit") if gold.get("unit") in ("C", "F") else None
    value = attempt(kind, result["Text"], now, unit, "en-US")  # its dates put the month first
    if value is None:
        return "unresolved", None
    if "values" in gold:
        found = {verdict_on_time(value, reading, result["Text"]) for reading in gold["values"]}
        return next((name for name in ("right", "edges") if name in found), "wrong"), value
    number = re.fullmatch(r"(-?[\d.]+(?:E[-+]?\d+)?)%?", gold.get("value") or "")
    return "right" if number and math.isclose(value, float(number[1]), rel_tol=1e-6) else "wrong", value


def cases(data: Path, split: str) -> Iterator[tuple[str, dict[str, Any], datetime]]:
    """Type, labelled span and clock of every case in Recognizers-Text."""
    for path in sorted((data / "recognizers_text").glob("*.json")):
        for case in read(path)[split == "test" :: 2]:
            now = datetime.fromisoformat(case.get("Context", {}).get("ReferenceDateTime", "2016-11-07"))
            for result in case["Results"]:
                name = result["TypeName"].removeprefix("datetimeV2.").removesuffix(".relative")
                yield name, result, now.replace(tzinfo=UTC)


def recognizers(data: Path, split: str, show: bool) -> None:
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for name, result, now in cases(data, split):
        outcome, value = verdict(KINDS.get(name, name), result, now)
        tally[name][outcome] += 1
        tally["~all"][outcome] += 1
        if show and outcome != "right":
            gold = result.get("Resolution") if value else ""
            print(f"{outcome} {name} {result['Text']!r} at {now}: {values.to_json(value)} {gold}")
    print("| Type | Spans | Right | Other edges | Wrong | Unresolved |")
    for name, n in sorted(tally.items()):
        print(f"| {name.strip('~')} | {n.total()} | {n['right']} | {n['edges']} | {n['wrong']} | {n['unresolved']} |")


def microseconds(call: Any, *arguments: Any) -> float:
    """The best of three, since other programs share the core."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        call(*arguments)
        times.append(time.perf_counter() - start)
    return min(times) * 1e6


def cost(calls: list[tuple[str, str, datetime]]) -> None:
    rng, now = random.Random(0), CLOCKS["massive"]
    sets = {"corpus spans": calls}
    for kind in list(values.TYPES)[1:]:
        sets[f"made-up {kind}"] = [(kind, made_up(kind, SlotSpec(), "en", rng), now) for _ in range(500)]
    units = ("one ", "1 to ", "the ", "a half ", "1 day ", "may 1 ", "1 and ", "of the on ", "9", "hundred ")
    sets["200 characters of noise"] = [(k, (unit * 200)[:200], now) for k in list(values.TYPES)[1:] for unit in units]
    for name, group in sets.items():
        times = [microseconds(attempt, *call) for call in group]
        print(f"{name}: median {statistics.median(times):.0f} µs, worst {max(times):.0f} µs")
    keys = words.keys("turn on the lights in the kitchen please")
    print(f"digits, eight words and no number: {microseconds(values.digits, keys, 'en'):.1f} µs")
    print("start-up, to the first call of digits:", start_up(FIRST_CALL))
    print("start-up, until every type has been used:", start_up(FIRST_CALL + EVERY_TYPE))


def start_up(code: str) -> str:
    with tempfile.TemporaryDirectory() as folder:  # with compiled files, as after an install
        settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        command = [sys.executable, "-c", START_UP.format(code)]
        runs = [subprocess.check_output(command, text=True, env=settings).split() for _ in range(6)][1:]
    milliseconds, megabytes = (statistics.median(float(run[at]) for run in runs) for at in range(2))
    return f"{milliseconds:.0f} ms, {megabytes:.1f} MB"


def libraries(data: Path, split: str) -> None:
    """Other date libraries on the spans that name one day or one moment."""
    import dateparser
    from ovos_date_parser import extract_datetime

    def ours(text: str, now: datetime) -> Any:
        found = attempt("datetime", text, now, None, "en-US") or attempt("period", text, now, None, "en-US")
        return found and _ends(found)[0]

    readers = {
        "slu_sdk.values": ours,
        "dateparser": lambda text, now: dateparser.parse(
            text, languages=["en"], settings={"RELATIVE_BASE": now.replace(tzinfo=None), "PREFER_DATES_FROM": "future"}
        ),
        "ovos_date_parser": lambda text, now: (extract_datetime(text, "en", now) or [None])[0],
    }
    single = [case for case in cases(data, split) if case[0] in ("date", "time", "datetime")]
    for library, reader in readers.items():
        tally, times = Counter[str](), []
        for name, result, now in single:
            try:
                found = reader(result["Text"], now)
                times.append(microseconds(reader, result["Text"], now))
            except Exception:
                found = None
            right = any(
                str(found)[CUTS.get(name, slice(19))] == gold["value"] for gold in result["Resolution"]["values"]
            )
            tally["right" if right else "wrong" if found else "unresolved"] += 1
        print(library, dict(tally), f"median {statistics.median(times):.0f} µs")
    for library in ("text_to_num", "unicode_rbnf", "ovos_number_parser", "ovos_date_parser", "dateparser"):
        print("import", library, start_up(f"import {library}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("train", "test"), default="test")
    parser.add_argument("--show", action="store_true", help="list a sample of values, and every miss")
    parser.add_argument("--libraries", action="store_true", help="compare with dateparser and the OVOS parsers instead")
    options = parser.parse_args()
    if options.libraries:
        libraries(options.data, options.split)
        return
    calls = coverage(options.data, options.split, options.show)
    recurring(options.data, options.split, options.show)
    single_times(options.data, options.split, options.show)
    recognizers(options.data, options.split, options.show)
    cost(calls)


if __name__ == "__main__":
    main()
