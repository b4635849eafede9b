"""`slu eval --report`. Every name and sentence is escaped."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from slu_data.assistant import Annotation
from slu_tools import pages
from slu_tools.evaluation.outcomes import Outcome

_MOST_ERRORS = 1000
_MOST_INTENTS = 60  # in the confusion matrix, which grows as their square
_HEADLINE = {"slot_f1": "Slot F1", "intent_accuracy": "Intent accuracy", "frame_accuracy": "Frame accuracy"}


def page(
    title: str, caveats: list[str], facts: Mapping[str, Any], outcomes: list[Outcome], unsure: list[Outcome]
) -> str:
    """`unsure` is the same rows, parsed with the guards on and nothing refused for its confidence."""
    sections = {
        "Refusals against wrong actions": _trade(unsure, outcomes, facts["threshold"]),
        "Intents": _scores(facts["intents"]),
        "Slots": _scores(facts["slots"]),
        "Confusions": _matrix(outcomes),
        "Errors": _errors([outcome for outcome in outcomes if not outcome.right]),
    }
    lead = f"Split: {facts['split']}. Threshold: {facts['threshold']:g}. {' '.join(caveats)}"
    return pages.page(title, lead, _headline(facts), sections)


def _headline(facts: Mapping[str, Any]) -> dict[str, object]:
    shares = {label: facts[key] for key, label in _HEADLINE.items()}
    shares |= {"Refused": facts["refusals"]["share"], "Wrong actions": facts["wrong_actions"]["share"]}
    if count := facts["out_of_scope"]["utterances"]:
        shares[f"Of {count} out of scope, refused"] = facts["out_of_scope"]["refused"]
    if "follow_ups" in facts:
        shares["Frames, first turns"] = facts["first_turns"]["frame_accuracy"]
        shares["Frames, follow-ups"] = facts["follow_ups"]["frame_accuracy"]
    return {"In scope": facts["utterances"]} | {label: f"{share:.1%}" for label, share in shares.items()}


def _scores(counts: Mapping[str, Mapping[str, float]]) -> str:
    rows = (
        f"<th>{escape(name)}</th><td>{row['gold']}</td><td>{row['predicted']}</td>"
        + "".join(f"<td>{row[key]:.1%}</td>" for key in ("precision", "recall", "f1"))
        + f'<td><meter value="{row["f1"]:.3f}"></meter></td>'
        for name, row in sorted(counts.items(), key=lambda item: item[1]["f1"])
    )
    return pages.table(["Worst first", "Labelled", "Predicted", "Precision", "Recall", "F1", ""], rows)


def _matrix(outcomes: list[Outcome]) -> str:
    pairs = Counter((outcome.gold.intent, outcome.intent) for outcome in outcomes)
    totals, trouble = Counter(outcome.gold.intent for outcome in outcomes), Counter[str]()
    for pair, count in pairs.items():
        trouble.update({name: count * (pair[0] != pair[1]) for name in pair if name is not None})
    names: list[str | None] = [*sorted(name for name, _ in trouble.most_common(_MOST_INTENTS)), None]

    def cell(gold: str | None, predicted: str | None) -> str:
        if not (count := pairs[gold, predicted]):
            return "<td></td>"
        colour = "26 152 80" if gold == predicted else "215 48 39"
        return f'<td style="background: rgb({colour} / {0.15 + 0.5 * count / totals[gold]:.2f})">{count}</td>'

    rows = (
        f"<th>{escape(gold or '(out of scope)')}</th>{''.join(cell(gold, name) for name in names)}"
        for gold in names
        if totals[gold]
    )
    cut = f" These are the {_MOST_INTENTS} most confused of {len(trouble)}." if len(trouble) > _MOST_INTENTS else ""
    head = ["", *(f"<span>{escape(name or '(refused)')}</span>" for name in names)]
    lead = f"<p>A row is the labelled intent, and a column the predicted one.{cut}</p>"
    return lead + pages.table(head, rows, "matrix")


def _errors(wrong: list[Outcome]) -> str:
    wrong = sorted(wrong, key=lambda outcome: (not outcome.wrong_action, -outcome.confidence))
    cut = f" These are the first {_MOST_ERRORS}." if len(wrong) > _MOST_ERRORS else ""
    lead = f"<p>{len(wrong)} in all: wrong actions first, then the most confident.{cut}</p>" if wrong else ""
    return lead + pages.table(["Outcome", "Labelled", "Predicted"], map(_error, wrong[:_MOST_ERRORS]), "errors")


def _error(outcome: Outcome) -> str:
    gold = outcome.gold
    verdict = '<b class="bad">Wrong action</b>' if outcome.wrong_action else "<b>No action</b>"
    context = [*(f"After “{turn.text}”" for turn in outcome.before[-1:]), *(f"System: {a}" for a in gold.actions)]
    status = outcome.status + f" ({outcome.reason})" * (outcome.reason not in (None, outcome.status))
    predicted = (outcome.intent or "(refused)") + ", but another variant" * outcome.other_variant
    return (
        f"<th>{verdict}{status}, {outcome.confidence:.0%}<small>{escape(Path(gold.place).name)}</small></th>"
        f"<td><b>{escape(gold.intent or '(out of scope)')}</b>{_marked(gold.text, gold.spans, outcome.spans)}"
        f"<small>{escape('. '.join(context))}</small></td>"
        f"<td><b>{escape(predicted)}</b>{_marked(gold.text, outcome.spans, gold.spans)}</td>"
    )


def _marked(text: str, spans: Sequence[Annotation], others: Sequence[Annotation]) -> str:
    html, at = "", 0
    for span in sorted(spans, key=lambda span: span.start):
        start, end = max(at, span.start), max(at, span.end)
        html += f'{escape(text[at:start])}<mark class="{"same" if span in others else "differs"}">'
        html += f"{escape(text[start:end])}<sub>{escape(span.name)}</sub></mark>"
        at = end
    return html + escape(text[at:])


def trade(unsure: list[Outcome], threshold: float) -> tuple[float, float]:
    """The shares of in-scope rows refused or in doubt, and of all rows wrongly acted on, at this threshold."""
    refused = [o.intent is None or o.confidence < threshold for o in unsure if o.gold.intent is not None]
    wrong = [outcome.wrong_action and outcome.confidence >= threshold for outcome in unsure]
    return sum(refused) / max(len(refused), 1), sum(wrong) / max(len(wrong), 1)


def _trade(unsure: list[Outcome], outcomes: list[Outcome], chosen: float) -> str:
    curve = {step / 100: trade(unsure, step / 100) for step in range(1, 100)}
    measured = trade(outcomes, chosen)
    top = max(math.ceil(max(*measured, *curve[0.01], *curve[0.99]) * 20), 1) / 20  # of the axis, in steps of 5%

    def x(threshold: float) -> str:
        return f"{50 + 630 * threshold:.1f}"

    def y(share: float) -> str:
        return f"{230 - 200 * share / top:.1f}"

    parts = ['<text x="365" y="270" text-anchor="middle">Threshold</text>']
    for tick in (step / 5 for step in range(6)):
        parts.append(f'<line x1="{x(0)}" x2="{x(1)}" y1="{y(top * tick)}" y2="{y(top * tick)}"/>')
        parts.append(f'<text x="42" y="{y(top * tick)}" dy="4" text-anchor="end">{top * tick:.0%}</text>')
        parts.append(f'<text x="{x(tick)}" y="250" text-anchor="middle">{tick:g}</text>')
    lines = ("calm", "Refused or in doubt, of those in scope"), ("bad", "Wrong actions, of all")
    for side, (kind, label) in enumerate(lines):
        points = " ".join(f"{x(threshold)},{y(shares[side])}" for threshold, shares in curve.items())
        parts.append(f'<g class="{kind}"><polyline points="{points}"/><text x="{x(side / 2)}" y="14">{label}</text>')
        parts.append(f'<circle cx="{x(chosen)}" cy="{y(measured[side])}" r="4"/></g>')
    shown = (0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
    rows = (
        f"<th>{label}</th>{''.join(f'<td>{curve[threshold][side]:.1%}</td>' for threshold in shown)}"
        for side, label in enumerate(("Refused or in doubt", "Wrong actions"))
    )
    return (
        "<p>The dots are this run. The lines are an estimate, from one more pass with the guards on and no threshold: "
        "check the value that you choose with --threshold.</p>"
        f'<svg viewBox="0 0 700 280" role="img" aria-label="The table below, as a chart">{"".join(parts)}</svg>'
        + pages.table(["Threshold", *map(str, shown)], rows)
    )
