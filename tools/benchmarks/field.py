"""Kinds of fault that users of other parsers reported, tried on `field.yaml`. The sentences are model-written.

python tools/benchmarks/field.py 0 1 2      # the seeds; bundles are kept in --work
"""

import time
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random
from statistics import median

import click

from slu_data import sources
from slu_sdk import Parser

NOW = datetime(2026, 3, 10, 22, 30, tzinfo=timezone(timedelta(hours=-5)))
NOTHING = []


def on(room):
    return [("lights_on", {"room": room})]


def off(room):
    return [("lights_off", {"room": room})]


def device(name):
    return [("device_on", {"device": name})]


def item(text):
    return [("add_item", {"item": text})]


def message(text):
    return [("announce", {"message": text})]


def timer(minutes):
    return [("start_timer", {"duration": timedelta(minutes=minutes)})]


# Each kind's cases: what is said (a tuple is a conversation), and the commands that must come back.
CASES = {
    "an unlisted room": {
        "turn on the basement lights": NOTHING,
        "lights off in the greenhouse": NOTHING,
        "switch the laundry light on": NOTHING,
    },
    "chat and noise": {"who wrote the moonlight sonata": NOTHING, "grk plo fzz": NOTHING, "nice to see you": NOTHING},
    "bare numbers": {"four five six seven": NOTHING, "42": NOTHING},
    "negation": {"do not turn on the study lights": NOTHING, "please don't start a timer for two minutes": NOTHING},
    "an exception": {"turn off every light except the porch": NOTHING, "lights on everywhere but the kitchen": NOTHING},
    "a closing retraction": {
        "study lights off, actually forget it": NOTHING,
        "announce never mind the noise": message("never mind the noise"),
    },
    "cancel as a command": {("start a timer", "cancel the timer"): [("cancel_timer", {})]},
    "a self-correction": {"turn off the lights in the porch, no, I meant the kitchen": off("kitchen")},
    "two commands": {"study lights on and start a nine minute timer": on("study") + timer(9)},
    "a recogniser's commas": {"Turn on, the kettle.": device("kettle"), "Switch, on, desk fan": device("desk fan")},
    "fillers": {
        "um er turn off the porch lights": off("porch"),
        "well could you switch on the kettle": device("kettle"),
    },
    "a wake word": {"add goat cheese, Pebble": item("goat cheese"), "Pebble, add tahini": item("tahini")},
    "spelled numbers": {
        "porch brightness to thirty five percent": [("set_brightness", {"room": "porch", "level": 35})],
        "porch brightness to 35%": [("set_brightness", {"room": "porch", "level": 35})],
    },
    "digits and hyphens": {"turn on heater two": device("Heater 2"), "turn on Heater-2": device("Heater 2")},
    "apostrophes": {f"lights off in {name} den": off("Mira's den") for name in ("Mira's", "Mira’s", "miras")},
    "other alphabets": {
        "turn on the STRASSE lamp": device("Straße lamp"),
        "turn on the Straße lamp": device("Straße lamp"),
    },
    "a room inside a name": {"turn on the study heater": device("study heater")},
    "capitals and punctuation": {
        "add Brie for Aunt Noor": item("Brie for Aunt Noor"),
        "Add spelt crackers.": item("spelt crackers"),
    },
    "politeness in a message": {"announce would you please shut the gate": message("would you please shut the gate")},
    "a command in a message": {
        "announce turn on the study lights after dinner": message("turn on the study lights after dinner")
    },
    "a value that no example uses": {
        "veranda lights off": off("porch"),
        "turn on the lights in the study": on("study"),
    },
    "a value in a new position": {
        "turn off the study lights": off("study"),
        "in the porch switch on the lights": on("porch"),
    },
    "a shared sentence": {"study blinds": NOTHING, "study blinds up": [("blinds_up", {"room": "study"})]},
    "a repeated slot": {
        "order three limes and six carrots": [("order", {"count": [3, 6], "product": ["limes", "carrots"]})]
    },
    "fractions": {"timer for three and a half minutes": timer(3.5), "timer for three quarters of an hour": timer(45)},
    "the caller's clock": {"alarm on Wednesday at 8 am": [("set_alarm", {"time": NOW + timedelta(hours=9.5)})]},
    "an answer": {("start a timer", "eleven minutes"): timer(11), ("start a timer", "orange"): NOTHING},
    "a taught sentence": {"make it snug": [("lights_on", {})]},
}


def commands(parser, turns):
    dialog = parser.dialog()
    for turn in (turns,) if isinstance(turns, str) else turns:
        result = dialog.parse(turn, now=NOW)
    return [(command.intent, command.values) for command in result.commands]


def microseconds(parsers, text):
    """The median for each parser, interleaved."""
    times = [[] for _ in parsers]
    for _ in range(300):
        for parser, own in zip(parsers, times, strict=True):
            start = time.perf_counter()
            parser.parse(text)
            own.append(time.perf_counter() - start)
    return [round(median(own) * 1e6) for own in times]


def check(bundle, source):
    parser, rng = Parser(bundle), Random(0)
    cases = {kind: dict(said) for kind, said in CASES.items()}
    results = [
        (kind, text, commands(parser, text), right) for kind, said in cases.items() for text, right in said.items()
    ]
    for lesson in source.assistant.lessons:
        for example in lesson.examples:
            results.append(
                ("an authored example", example.text, parser.parse(example.text).intent, lesson.variant.intent)
            )
    vast = next(lesson for lesson in source.assistant.lessons if lesson.variant.intent == "tell_story")
    from slu_data.templates import Templates

    for _ in range(100):
        text = "".join(Templates({}).sample(vast.sentences[0], rng))
        results.append(("a vast template", text, parser.parse(text).intent, "tell_story"))

    adjectives, things = ("north", "spare", "blue", "upper", "old"), ("pump", "vent", "socket", "toaster", "speaker")
    names = [f"{adjective} {thing} {n}" for n in range(200) for adjective in adjectives for thing in things]
    few, many = (Parser(bundle, lists={"device": names[:count], "room": ["loft"]}) for count in (10, 5000))
    for text, right in {
        "turn on the blue vent 150": device("blue vent 150"),
        "loft lights on": on("loft"),
        "jiggle the purple gadget backwards": NOTHING,
    }.items():
        results.append(("a device's own lists", text, commands(many, text), right))
    for kind, text, got, right in results:
        if got != right:
            print(f"  {kind}: {text!r} gave {got}")
    print(f"{bundle.name}: {sum(got == right for *_, got, right in results)} of {len(results)} hold")
    for text in ("turn on the north pump 0", "jiggle the purple gadget backwards"):
        print(f"  µs with 10 and 5,000 names, {text!r}: {microseconds([few, many], text)}")


@click.command()
@click.argument("seeds", type=int, nargs=-1, required=True)
@click.option("--work", type=click.Path(path_type=Path), default="runs", show_default=True)
def main(seeds, work):
    source = sources.read(Path(__file__).with_name("field.yaml"))
    for seed in seeds:
        bundle = work / f"field-{seed}.slu"
        if not bundle.exists():
            from slu_export import writer
            from slu_tools.building import fit

            writer.export(fit(source, seed=seed)[0], bundle, "onnx", True, print)
        check(bundle, source)


if __name__ == "__main__":
    main()
