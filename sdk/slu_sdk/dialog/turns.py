"""One turn of a dialog: an answer to the open question, a follow-up, or something new."""

import time
from collections.abc import Sequence

from slu_sdk.dialog.answers import Reply
from slu_sdk.dialog.revisions import revised
from slu_sdk.dialog.state import DialogState, settled
from slu_sdk.model import context
from slu_sdk.model.network import StepCache
from slu_sdk.schema import Schema
from slu_sdk.text.words import Word
from slu_sdk.understand.command import Command, Outcome, Refusal, Turn, is_unknown, status
from slu_sdk.understand.pipeline import Pipeline
from slu_sdk.understand.policy import all_asked_about

MAX_TRIES = 2  # times that a question is asked again


def take(
    pipeline: Pipeline, state: DialogState | None, words: list[Word], steps: StepCache, turn: Turn, sure: bool
) -> tuple[list[Outcome], DialogState | None]:
    """This turn's commands, and what to remember. `sure`: the recogniser does not doubt its words."""
    schema = pipeline.schema
    question = state and state.question(schema)
    if not state or not question:
        if state:
            *others, last = state.commands
            has_a_twin = any(each.variant == last.variant for each in others)  # "them" would reach only the last
            turn = turn._replace(before=last, distracted=state.distracted or has_a_twin)
        outcomes = pipeline.understand(words, steps, turn)
        if len(outcomes) == 1 and is_unknown(outcomes[0]):
            clause = outcomes[0].clause if state and len(state.commands) == 1 else None
            if clause is None or (command := revised(pipeline.slots, clause, turn)) is None:
                return outcomes, after_chatter(schema, state)
            outcomes = [command]
        outcomes = outcomes if sure else all_asked_about(schema, outcomes)
        return outcomes, _remembered(schema, outcomes, turn)

    waiting = state.commands[question.at]
    reply = Reply(pipeline, waiting, words, steps, turn)
    answered = reply.answer(question.slot)
    outcomes = answered or reply.said
    earlier: list[Outcome] = [each.as_carried() for each in state.commands]
    if is_unknown(outcomes[0]):
        if not (question.slot or waiting.rival) or state.tries >= MAX_TRIES:
            return outcomes, None
        return earlier, state._replace(tries=state.tries + 1, said_at=turn.now.timestamp(), heard_at=time.time())
    # A plain yes or a pick brings no new words into the command, so the recogniser's doubt does not reopen it.
    is_yes = answered and question.slot is None and not (isinstance(answered[0], Command) and answered[0].clause)
    outcomes = outcomes if sure or is_yes else all_asked_about(schema, outcomes)
    if answered and not isinstance(answered[0], Refusal):
        outcomes = earlier[: question.at] + outcomes + earlier[question.at + 1 :]
    return outcomes, _remembered(schema, outcomes, turn)


def after_chatter(schema: Schema, state: DialogState | None) -> DialogState | None:
    """A turn that was not understood ends a confirmation, and what "it" points to. A follow-up may still come."""
    question = state and state.question(schema)
    return None if not state or (question and question.slot is None) else state._replace(distracted=True)


def unless_ruled_out(schema: Schema, state: DialogState | None, turn: Turn) -> DialogState | None:
    """No answer may finish a command whose intent is not allowed in this turn."""
    if state is None or turn.intents is None or state.question(schema) is None:
        return state
    return state if all(turn.allows(schema.variants[each.variant].intent) for each in state.commands) else None


def _remembered(schema: Schema, outcomes: Sequence[Outcome], turn: Turn) -> DialogState | None:
    """Anything that was meant for us and failed ends the context."""
    commands = [each for each in outcomes if isinstance(each, Command)]
    if len(commands) < len(outcomes):
        return None
    focus = next((command for command in commands if status(schema, command)[0] != "ready"), commands[-1])
    if focus.clause:
        heard = focus.clause.evidence.heard()
    else:
        heard = context.certain(schema, focus.variant, (schema.slots.index(slot.name) for slot in focus.slots))
    return DialogState(tuple(map(settled, commands)), heard, turn.now.timestamp(), time.time())
