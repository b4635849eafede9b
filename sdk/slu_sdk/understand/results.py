"""From commands and refusals to the `Result` that a program gets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from slu_sdk.result import Result
from slu_sdk.schema import Schema
from slu_sdk.text.table import Cue, Role
from slu_sdk.understand import acts, repair, wording
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.understand.command import Command, Outcome, Reason, Refusal, status
from slu_sdk.understand.policy import signs


def result(schema: Schema, text: str, outcomes: Sequence[Outcome]) -> Result:
    parts = [
        _refused(schema, text, each) if isinstance(each, Refusal) else _understood(schema, text, each)
        for each in outcomes
    ]
    if len(parts) == 1:
        return parts[0]
    confidence = min(part.confidence for part in parts)
    # A question is worth asking only if its answer could make every part ready.
    if refused := [part for part in parts if part.intent is None]:
        return Result(text, "several", None, confidence, parts=parts, reason=refused[0].reason)
    waiting = next((part for part in parts if not part.ready), parts[0])
    asking, prompt, reason = waiting.asking, waiting.prompt, waiting.reason
    return Result(text, "several", None, confidence, asking=asking, prompt=prompt, parts=parts, reason=reason)


def _refused(schema: Schema, text: str, refusal: Refusal) -> Result:
    reason, clause = refusal
    if clause is None:
        prompt = schema.table.prompt("too_long") if reason is Reason.TOO_LONG else None
        return Result(text, reason.status, prompt=prompt or None, reason=reason.value)
    ranking, evidence = clause.evidence.ranking, partial(_findings, clause)
    return Result(text, reason.status, None, clause.confidence, ranking, reason=reason.value, evidence=evidence)


def _understood(schema: Schema, text: str, command: Command) -> Result:
    variant, clause = schema.variants[command.variant], command.clause
    state, asking = status(schema, command)
    prompt = reason = None
    if asking:
        prompt = wording.asking_for(schema, command, asking)
        reason = command.problems[asking].reason if asking in command.problems else state
    elif state == "confirm":
        prompt, reason = wording.confirming(schema, command), command.doubt.value if command.doubt else state
    return Result(
        text,
        state,
        variant,
        command.confidence,
        clause.evidence.ranking if clause else lambda: [(variant.intent, command.confidence)],
        lambda: command.slots,
        asking,
        prompt,
        reason=reason,
        evidence=partial(_findings, clause) if clause else list,
    )


def _findings(clause: Clause) -> list[tuple[str, str]]:
    """What was found in a clause, each with its words."""

    def said(words: Iterable[int]) -> str:
        return " ".join(clause.keys[at] for at in sorted(words))

    found = [("misheard", f"{heard} -> {meant}") for heard, meant in clause.misheard]
    if clause.evidence is clause.prediction:
        for step, before, after in repair.trace(replace(clause, spans=clause.prediction.spans_of(clause.variant))):
            found.append((step, f"{said(covered(before))} -> {said(covered(after))}"))
    else:
        found.append(("template", said(range(len(clause.keys)))))
    lists, named = set(clause.schema.lists), {name[:2] for name in clause.names}
    for span in clause.spans:
        if lists.issuperset(clause.spec(span).types) and span[1:] not in named:
            found.append(("unlisted", said(covered([span]))))
    kind, taken = acts.act(clause)
    if taken < acts.ASKED_FOR:
        found.append((kind.value, said(covered(each for each in clause.cues if Cue.NEGATION in each.cues))))
    for role in Role:
        if words := clause.playing(role):
            found.append(("unexplained" if role in (Role.VALUE, Role.ACTION) else role.value, said(words)))
    return found + [(sign.__name__, "") for sign in signs(clause)]
