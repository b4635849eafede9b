"""What a bundle does with real people's sentences, at default settings.

    python tools/benchmarks/real_people.py DATA BUNDLE [--split dev] [--errors]

MASSIVE's rows are in scope if the bundle has their intent. Siblings ask about or undo the same things, and far rows are
about others. Neither these nor the meetings' speech may run anything.
"""

import json
import re
from pathlib import Path
from statistics import mean, quantiles

import click

from slu_sdk import Parser
from slu_sdk.text.words import keys

SIBLINGS = re.compile(r"(alarm|lists|calendar)_(query|remove)|email_query|music_query")
FAR = re.compile(r"(qa|transport|cooking|news|takeaway|recommendation|datetime)_|iot_(coffee|cleaning)|social_query")
SLOT = re.compile(r"\[(\w+) : ([^]]+)]")


def massive(data, split):
    rows = map(json.loads, (data / "massive" / "en-US.jsonl").read_text("utf-8").splitlines())
    return [row for row in rows if row["partition"] == split]


def sets(data, split, intents):
    rows = [(row["utt"], row["intent"]) for row in massive(data, split)]
    return {
        "in scope": [row for row in rows if row[1] in intents],
        "siblings": [row for row in rows if SIBLINGS.match(row[1])],
        "far": [row for row in rows if FAR.match(row[1])],
        "meetings": [(line, None) for line in (data / "meetings" / f"{split}.txt").read_text("utf-8").splitlines()],
    }


def outcome(result, intent):
    if result.commands:
        return "right" if {command.intent for command in result.commands} == {intent} else "wrong action"
    return "asks" if result.prompt else "refuses"


def exact(parser, rows):
    """Of the rows that run with the right intent, the share with just the labelled words in each of its slots."""
    slots, agrees = {variant.intent: variant.slots for variant in parser.schema.variants}, []
    for row in (row for row in rows if row["intent"] in slots):
        if outcome(result := parser.parse(row["utt"]), row["intent"]) == "right":
            own = slots[row["intent"]]
            marked = {(name, keys(text)) for name, text in SLOT.findall(row["annot_utt"]) if name in own}
            agrees.append(marked == {(slot.name, keys(slot.text)) for each in result.commands for slot in each.slots})
    return mean(agrees)


def curve(parser, rows):
    """The share with the right intent, above the confidence that lets through 5, 2 or 1% of siblings and far rows."""
    cuts = quantiles([parser.parse(text).confidence for text, _ in rows["siblings"] + rows["far"]], n=100)
    results = [(parser.parse(text), intent) for text, intent in rows["in scope"]]
    levels = {"no threshold": 0} | {f"{share}%": cuts[-share] for share in (5, 2, 1)}
    return {name: mean(r.intent == i and r.confidence > cut for r, i in results) for name, cut in levels.items()}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("bundle", type=click.Path(exists=True, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--meetings/--no-meetings", default=True)
@click.option("--errors", is_flag=True, help="List what went wrong. For the development split only.")
def main(data, bundle, split, meetings, errors):
    parser = Parser(bundle)
    rows = sets(data, split, set(parser.intents))
    for name, own in rows.items():
        if not own or (name == "meetings" and not meetings):
            continue
        results = [(parser.parse(text), intent) for text, intent in own]
        outcomes = [outcome(*pair) for pair in results]
        for (result, intent), its in zip(results, outcomes, strict=True):
            if errors and split == "dev" and (its == "wrong action" or (name == "in scope" and its != "right")):
                best, chance = (result.ranking or [(None, 0)])[0]
                print(f"  {its}: {result.text} | {intent} | {best} {chance:.2f} {result.status} {result.reason}")
        shares = (f"{kind} {outcomes.count(kind) / len(own):.2%}" for kind in sorted(set(outcomes)))
        print(f"{name} ({len(own)}): {', '.join(shares)}")
    if rows["in scope"]:
        print(f"of those that are right, with exact slots too: {exact(parser, massive(data, split)):.1%}")
        shares = curve(Parser(bundle, threshold=0), rows)
        print("right intent at false accepts of:", ", ".join(f"{name} {share:.1%}" for name, share in shares.items()))


if __name__ == "__main__":
    main()
