"""Natural commands in three homes, in a real Home Assistant: `slu serve` beside Home Assistant's own agent.

    python tools/benchmarks/homes test ha.slu --python PYTHON

PYTHON has the packages of requirements.txt. Each label is run as an intent, and an agent is right if it has the same
effect: the same intents, on the same entities, with the same amounts and words. Any other effect is a wrong action,
even the answer to a question, or half of a command. These count as the same:

- A duration in any units, and free text without its case, punctuation or a leading article.
- An item for the shopping list, by either intent.
- A question about an entity, with or without the state that was asked about.
- No action, "never mind", small talk and a command that is put off until later.

`slu serve` gets a yes when it asks before it unlocks or opens. Any other question leaves the case unanswered.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import click
import yaml
from instance import Instance

from slu_sdk.text.words import keys
from slu_tools.server.calls import UNITS

HOMES = Path(__file__).parents[1] / "natural" / "homes"
OURS = "slu serve"
AGENTS = {"hassil": {"agent": None, "fallback": False}, "default agent": {"agent": None}}
OUTCOMES = ("right", "unanswered", "wrong action")
TARGETS = {"area", "floor", "domain", "device_class", "preferred_area_id", "preferred_floor_id", "spoken_name"}
SAME_STATE = {"open": "on", "closed": "off"}


def effects(intents):
    found = set()
    for record in intents:
        intent, entities = record["intent"], record.get("entities")
        slots = {name: value for name, value in record["slots"].items() if name not in TARGETS}
        if intent in ("HassNevermind", "HassRespond") or "conversation_command" in slots:
            continue
        if entities:
            slots.pop("name", None)
        if intent.startswith("HassShoppingList"):
            intent, entities = intent.replace("Shopping", ""), ["todo.shopping_list"]
        for prefix in ("", "start_"):
            if total := sum(slots.pop(prefix + unit, 0) * size for unit, size in UNITS.items()):
                slots[f"{prefix}seconds"] = total
        values = frozenset((name, plain(value)) for name, value in slots.items())
        found |= {(intent, entity, values) for entity in entities or [None]}
    return found


def plain(value):
    value = value[0] if isinstance(value, list) else value
    if not isinstance(value, str):
        return value
    return SAME_STATE.get(value) or re.sub(r"^(the|an?|some|my) ", "", " ".join(keys(value)))


def verdict(expected, done):
    def without_state(found):
        return {(intent, entity, values if intent != "HassGetState" else None) for intent, entity, values in found}

    states = [{dict(values).get("state") for _, _, values in found} - {None} for found in (expected, done)]
    if without_state(expected) == without_state(done) and (not all(states) or states[0] == states[1]):
        return "right"
    return "wrong action" if done else "unanswered"


@contextmanager
def serving(model, hass):
    """Yields the port."""
    command = [sys.executable, "-m", "slu_tools", "serve", "-m", model, "--port", "0", "--home-assistant", hass.url]
    environment = os.environ | {"HASS_TOKEN": hass.token}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            if not (port := re.match(r"Listening on \S+:(\d+)", line := server.stderr.readline())):
                raise click.ClickException(line)
            yield int(port[1])
        finally:
            server.terminate()


def heard(hass, case, satellite, agent):
    """What the agent says, and its effects."""
    reply = hass.ask("made_up/converse", text=case["turns"][0], device_id=satellite, **agent)
    speech = reply["response"]["speech"].get("plain", {}).get("speech", "")
    if reply["continue_conversation"] and case["commands"] and re.fullmatch(r"(Unlock|Open) (?!or ).*\?", speech):
        conversation = reply["conversation_id"]
        hass.ask("made_up/converse", text="yes", device_id=satellite, conversation_id=conversation, **agent)
    return speech, effects(hass.ask("made_up/happened")["intents"])


def play(hass, satellites, case, agents, shows):
    """Each agent's outcome."""
    satellite = satellites[case["room"]]
    for command in case["commands"]:
        hass.ask("made_up/run", name=command["intent"], slots=command["values"], device_id=satellite)
    labelled = hass.ask("made_up/happened")["intents"]
    if len(labelled) != len(case["commands"]):
        raise click.ClickException(f"Home Assistant cannot run the label of {case['turns']}.")
    for name, agent in agents.items():
        speech, done = heard(hass, case, satellite, agent)
        yield name, (outcome := verdict(effects(labelled), done))
        if shows and name == OURS and outcome != "right":
            got = f"{speech!r} {list(done)[:3]}"
            print(f"  {outcome}: {case['turns']} in {case['room']}: {got}, not {case['commands']}")


def seconds_to_learn(hass, satellite, agent):
    """From adding a device until a command reaches it."""
    began, case = time.monotonic(), {"turns": ["turn on the zebra lamp"], "commands": []}
    hass.ask("made_up/furnish", devices=[{"id": "light.zebra", "name": "Zebra Lamp"}])
    while "light.zebra" not in repr(heard(hass, case, satellite, agent)[1]) and time.monotonic() < began + 60:
        time.sleep(0.1)
    return time.monotonic() - began


@click.command(help=__doc__)
@click.argument("split", type=click.Choice(["dev", "test"]))
@click.argument("model", type=click.Path(exists=True))
@click.option("--python", required=True, envvar="HOME_ASSISTANT_PYTHON")
def main(split, model, python):
    counts = Counter()
    for file in sorted((HOMES / split).glob("*.jsonl")):
        home = yaml.safe_load((HOMES / f"{file.stem}.yaml").read_text("utf-8"))
        with tempfile.TemporaryDirectory() as folder, Instance(python, folder) as hass:
            satellites = hass.ask("made_up/furnish", **home)
            with serving(model, hass) as port:
                ours = {OURS: {"agent": hass.ask("made_up/connect", port=port)["conversation"]}}
                for case in map(json.loads, file.read_text("utf-8").splitlines()):
                    for name, outcome in play(hass, satellites, case, AGENTS | ours, split == "dev"):
                        counts.update((part, name, outcome) for part in ("all", file.stem, case["kind"]))
                delay = seconds_to_learn(hass, satellites[case["room"]], ours[OURS])
                print(f"{file.stem}: a new device works after {delay:.1f} s")
    for part, name in sorted({key[:2] for key in counts}):
        total = sum(counts[part, name, outcome] for outcome in OUTCOMES)
        shares = (f"{counts[part, name, each]} {each} ({counts[part, name, each] / total:.1%})" for each in OUTCOMES)
        print(f"{part}, {name}, of {total}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
