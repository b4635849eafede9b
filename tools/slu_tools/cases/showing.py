"""Outcomes as lines for a terminal, and as a page."""

import json
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from slu_tools import pages
from slu_tools.cases.file import Case
from slu_tools.cases.playing import VERDICTS, Outcome, failures, tally
from slu_tools.lines import call, one_line
from slu_tools.terminal import printable

_HEADINGS = {"cases": "Cases", "right": "Right", "asks": "Asks", "refuses": "Refuses", "wrong_action": "Wrong action"}


def failure_lines(outcome: Outcome) -> Iterator[str]:
    yield f"{outcome.case.place}: {_HEADINGS[outcome.verdict].lower()} ({outcome.case.kind}): {said(outcome.case)}"
    yield f"  expected: {expected(outcome.case)}"
    yield f"  got:      {_got(outcome)}"


def table_lines(facts: Mapping[str, Any]) -> Iterator[str]:
    rows = [(printable(name), counts) for name, counts in _rows(facts)]
    width = max(len(name) for name, _ in rows)
    yield " " * width + "".join(f"  {heading:>5}" for heading in _HEADINGS.values())
    for name, counts in rows:
        yield name.ljust(width) + "".join(f"  {counts[key]:>{max(len(text), 5)}}" for key, text in _HEADINGS.items())
    yield conclusion(facts)


def page(title: str, outcomes: Sequence[Outcome]) -> str:
    facts = tally(outcomes)
    cards = {"Cases": facts["cases"]} | {_HEADINGS[key]: f"{facts[key] / facts['cases']:.1%}" for key in VERDICTS}
    rows = (
        f"<th>{escape(name)}</th>{''.join(f'<td>{counts[key]}</td>' for key in _HEADINGS)}"
        for name, counts in _rows(facts)
    )
    sections = {
        "Kinds": pages.table(["", *_HEADINGS.values()], rows),
        "Failures": pages.table(["Outcome", "Said", "Expected", "Got"], map(_failure, failures(outcomes)), "errors"),
    }
    return pages.page(title, conclusion(facts), cards, sections)


def _failure(outcome: Outcome) -> str:
    style = ' class="bad"' if outcome.verdict == "wrong_action" else ""
    cells = said(outcome.case), expected(outcome.case), _got(outcome)
    return (
        f"<th><b{style}>{_HEADINGS[outcome.verdict]}</b>{escape(outcome.case.kind)}"
        f"<small>{escape(outcome.case.place)}</small></th>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}"
    )


def _rows(facts: Mapping[str, Any]) -> list[tuple[str, Mapping[str, int]]]:
    totals = [("Must run", facts["must_run"]), ("Must not run", facts["must_not_run"]), ("All", facts)]
    return [*facts["kinds"].items(), *totals]


def conclusion(facts: Mapping[str, Any]) -> str:
    right, wrong, count = facts["right"], facts["wrong_action"], facts["cases"]
    line = f"Right: {right} of {count} ({right / count:.1%}). Wrong actions: {wrong} ({wrong / count:.1%})."
    if questions := facts["must_not_run"]["questions"]:
        line += f" Questions where nothing may run, counted as right: {questions}."
    return line


def said(case: Case) -> str:
    return ", then ".join(json.dumps(turn, ensure_ascii=False) for turn in case.turns)


def expected(case: Case) -> str:
    return "; ".join(call(command["intent"], command["values"]) for command in case.commands) or "nothing runs"


def _got(outcome: Outcome) -> str:
    return f"{one_line(outcome.result, as_json=False)} [{outcome.result.confidence:.0%}]"
