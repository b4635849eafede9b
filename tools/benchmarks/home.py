"""Natural commands for a home that a file describes, through the mapping of `slu serve --home`.

    python tools/benchmarks/home.py test ha.slu

The satellite is in a room that no sentence names. What would be sent is compared with the label by these rules:

- A named device is the same with or without its own domain, class and area.
- A kind of cover that only one device has is that device, if the sentence says its name ("the garage door").
- "Never mind" and small talk are the same as no action.
- An intent that serves one domain is the same with or without it.
- Durations are compared in seconds, and free text without case, punctuation or a leading article.
- The labels have no place for "the lights" or for "all the lights". The second, and "the house", must reach the whole
  home; "in here" must stay in the speaker's room. With neither, a command to lights, fans or covers must stay in the
  room, and any other may do either.

Any other intent or value that would be sent is a wrong action, even the answer to a question. A question back to the
user counts as unanswered.
"""

import json
import re
from collections import Counter
from pathlib import Path

import click
import yaml

from slu_sdk import Parser
from slu_sdk.text.words import keys
from slu_tools.server.calls import UNITS
from slu_tools.server.home import Area, from_file
from slu_tools.server.household import Household, Settings
from slu_tools.server.targets import Unsafe

NATURAL = Path(__file__).with_name("natural")
HOME = yaml.safe_load((NATURAL / "home.yaml").read_text("utf-8"))
DEVICES = {device["name"]: device for device in HOME["devices"]}
HERE = "the speaker's room"
ANY_DOMAIN = ("HassTurnOn", "HassTurnOff", "HassToggle", "HassGetState")
NO_ACTION = ("HassNevermind", "HassRespond")


def normal(intent, values, text):
    slots = {name: v[0] if isinstance(v, list) and len(v) == 1 else v for name, v in values.items()}
    slots.pop("preferred_area_id", None)
    of_class = [
        name for name, d in DEVICES.items() if "device_class" in d and d["device_class"] == slots.get("device_class")
    ]
    if len(of_class) == 1 and "name" not in slots and of_class[0].casefold() in text.casefold():
        slots["name"] = of_class[0]
        slots = {name: value for name, value in slots.items() if value != HERE}
    if device := DEVICES.get(slots.get("name")):
        slots = {name: value for name, value in slots.items() if name == "name" or device.get(name) != value}
    if intent not in ANY_DOMAIN:
        slots.pop("domain", None)
    for prefix in ("", "start_"):
        if total := sum(slots.pop(prefix + unit, 0) * size for unit, size in UNITS.items()):
            slots[f"{prefix}seconds"] = total
    for name, value in slots.items():
        if isinstance(value, str) and value != HERE:
            slots[name] = re.sub(r"^(the|an?|some|my) ", "", " ".join(keys(value)))
    return intent, slots


def accepted(label, text):
    """The commands that count as this label."""
    intent, slots = normal(label["intent"], label["values"], text)
    if slots.keys() & {"name", "area", "floor"}:
        return [(intent, slots)]
    home, room = (intent, slots), (intent, slots | {"area": HERE})
    if re.search(r"\b(in here|this room)\b", text, re.IGNORECASE) and not intent.startswith("HassClimate"):
        return [room]
    if re.search(r"\b(all(?! the way)|every\w*|whole|entire|house)\b", text, re.IGNORECASE):
        return [home]
    sweeps = intent in ("HassLightSet", "HassSetPosition", "HassFanSetSpeed") or (
        intent != "HassGetState" and slots.get("domain") in ("light", "fan", "cover")
    )
    return [room] if sweeps else [home, room]


def understand(household, turns):
    dialog = household.parser.dialog()
    for turn in turns:
        result = dialog.parse(turn)
    if result.reason == "confirm":  # the bundle's own question before it unlocks
        result = dialog.parse("yes")
    try:
        calls = household.translator.calls(result, turns[0], Area.called(HERE))
    except Unsafe as why:
        return [], f"{result}: {why}"
    return [(call.intent, call.slots) for call in calls if not call.guessed], f"{result} {result.reason}"


def verdict(case, commands):
    text, labels = case["turns"][0], [label for label in case["commands"] if label["intent"] not in NO_ACTION]
    commands = [command for command in commands if command[0] not in NO_ACTION]
    if len(commands) == len(labels) and all(
        normal(*command, text) in accepted(label, text) for command, label in zip(commands, labels, strict=True)
    ):
        return "right"
    return "wrong action" if commands else "unanswered"


@click.command(help=__doc__)
@click.argument("split", type=click.Choice(["dev", "test"]))
@click.argument("model", type=click.Path(exists=True, path_type=Path))
def main(split, model):
    cases = [json.loads(line) for line in (NATURAL / split / "home.jsonl").read_text("utf-8").splitlines()]
    household = Household(Parser(model), from_file(NATURAL / "home.yaml"), Settings())
    counts = Counter()
    for case in cases:
        commands, shown = understand(household, case["turns"])
        counts[outcome := verdict(case, commands)] += 1
        if split == "dev" and outcome != "right":
            print(f"  {outcome}: {case['turns']} gave {commands or shown}, not {case['commands']}")
    shares = (
        f"{counts[key]} {key} ({counts[key] / len(cases):.1%})" for key in ("right", "unanswered", "wrong action")
    )
    print(f"Of {len(cases)}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
