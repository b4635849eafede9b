"""Score bundles on the natural sentences in `natural/`, through a dialog, at default settings.

python tools/benchmarks/natural.py test demo=demo.slu coffee=coffee.slu workshop=workshop.slu
"""

import json
from collections import Counter
from datetime import datetime, timedelta, timezone
from pathlib import Path

import click

from slu_sdk import Parser

NOW = datetime(2026, 3, 10, 10, 30, tzinfo=timezone(timedelta(hours=-5)))
FILES = ("demo", "coffee", "workshop", "messy", "dialogs")


def play(parser, turns, now=NOW):
    """The last turn's result, and its commands as JSON."""
    dialog = parser.dialog()
    for turn in turns:
        result = dialog.parse(turn, now=now)
    return result, [{"intent": command.intent, "values": command.to_dict()["values"]} for command in result.commands]


@click.command()
@click.argument("split", type=click.Choice(["dev", "test"]))
@click.argument("bundles", nargs=-1, required=True)
@click.option("--threshold", type=float)
@click.option("--errors", is_flag=True, help="List the failures. For the development set only.")
def main(split, bundles, threshold, errors):
    parsers = {name: Parser(path, threshold=threshold) for name, path in (pair.split("=") for pair in bundles)}
    for file in FILES:
        counts = Counter()
        for line in (Path(__file__).with_name("natural") / split / f"{file}.jsonl").read_text("utf-8").splitlines():
            case = json.loads(line)
            if case["assistant"] not in parsers:
                continue
            result, commands = play(parsers[case["assistant"]], case["turns"])
            right = commands == case["commands"]
            # Any command that differs from the label is a wrong action, if only by one word of its free text.
            wrong = bool(commands) and not right
            scored = case["kind"] != "no_action"
            counts.update(cases=1, scored=scored, right=right and scored, wrong=wrong)
            if errors and split == "dev" and not right:
                print("WRONG" if wrong else "  -  ", case["turns"], result, f"{result.confidence:.2f}", end=" ")
                print("=>", [(command["intent"], command["values"]) for command in case["commands"]])
        if counts:
            right, scored, wrong, cases = (counts[key] for key in ("right", "scored", "wrong", "cases"))
            print(f"{file}: {right} of {scored} wholly right ({right / scored:.1%}), ", end="")
            print(f"{wrong} of {cases} wrong actions ({wrong / cases:.1%})")


if __name__ == "__main__":
    main()
