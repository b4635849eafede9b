"""One turn of a conversation: from what was said to Wyoming's replies."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from wyoming.event import Eventable
from wyoming.handle import Handled, NotHandled
from wyoming.intent import Entity, Intent, IntentsStart, IntentsStop, NotRecognized

from slu_sdk import Result
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.text.words import keys
from slu_tools.server.home import Area
from slu_tools.server.household import Household
from slu_tools.server.targets import Call, NeedsRoom, Unsafe
from slu_tools.terminal import note

_PERHAPS_A_COMMAND = 0.1  # confidence; low, since only the wording of a refusal depends on it


@dataclass(frozen=True)
class _Request:
    """Commands that the model has understood."""

    result: Result
    said: str
    room: Area | None
    confirmed: bool = False  # by a yes to the model's own question
    proposed: list[Call] | None = None  # what our own question was about


class Conversation:
    """Use it from one thread at a time."""

    def __init__(self, household: Household) -> None:
        self._household, self._dialog = household, household.parser.dialog()
        self._asked: Result | None = None  # the model's open question
        self._waiting: _Request | None = None  # for a yes to what was proposed, or else for a room

    def turn(self, household: Household, text: str, speaker: list[str]) -> list[Eventable]:
        """`speaker` holds the ids that the satellite goes by."""
        if household is not self._household:
            self._household, self._dialog = household, household.parser.dialog(state=self._dialog.to_dict())
        asked, waiting, speech = self._asked, self._waiting, household.speech
        self._asked = self._waiting = None
        if waiting and (replies := self._answered(waiting, list(keys(text)))):
            return replies
        result, room = self._dialog.parse(text), household.room_of(speaker)
        if corrected := household.corrected(result, room):
            result = self._dialog.parse(corrected)
        if result.commands:
            return self._act(_request(result, asked, room), speaker)
        if result.status == "cancelled":
            return [Handled(speech.say("ok") if asked or waiting else "")]  # Home Assistant's own is silent too
        if result.status == "refused":
            return [NotHandled(speech.say("unchanged"))]
        if name := _unlisted(result):
            return [NotHandled(household.parser.schema.table.prompt("unlisted").replace("{text}", name))]
        if result.status == "unknown" or not result.prompt:
            return [NotRecognized(result.prompt or speech.not_understood)]
        self._asked = result
        return [Handled(result.prompt, continue_conversation=True)]  # not a template, so it may quote the user

    def _answered(self, request: _Request, words: list[str]) -> list[Eventable] | None:
        cues = self._household.cues
        if cues.only(words, Cue.NO):
            return [Handled(self._household.speech.say("ok"))]
        if request.proposed:
            return self._act(request) if cues.only(words, Cue.YES) else None
        room = self._household.room_in(words)
        return self._act(replace(request, room=room)) if room else None

    def _act(self, request: _Request, speaker: Iterable[str] = ()) -> list[Eventable]:
        household, speech = self._household, self._household.speech
        try:
            calls = household.translator.calls(request.result, request.said, request.room)
        except Unsafe as error:
            self._dialog.reset()  # a follow-up must not build on what never ran
            if not (isinstance(error, NeedsRoom) and household.home.areas):
                return [NotHandled(speech.say(error.why, error.name))]
            if not request.room and (name := next(iter(speaker), None)):
                note(f"No room is known for this satellite. Give it an area in Home Assistant, or: --room {name}=AREA")
            self._waiting = replace(request, proposed=None)
            return [Handled(speech.say("which_room"), continue_conversation=True)]
        if calls != request.proposed and (question := household.question(calls, request.confirmed)):
            self._dialog.reset()
            self._waiting = replace(request, proposed=calls)
            return [Handled(question, continue_conversation=True)]
        intents: list[Eventable] = [
            Intent(call.intent, [Entity(*slot) for slot in call.slots.items()], response)
            for call, response in zip(calls, speech.after(calls), strict=True)
        ]
        return [IntentsStart(), *intents, IntentsStop()] if intents[1:] else intents


def _unlisted(result: Result) -> str | None:
    """A name that the home lacks, if nothing else speaks against the command. Such a name makes the model unsure."""
    if result.status != "unknown" or result.reason != "unsure" or result.confidence < _PERHAPS_A_COMMAND:
        return None
    found = dict(reversed(result.evidence))
    return None if found.keys() & {*Act, *Role, "unexplained"} else found.get("unlisted")


def _request(result: Result, asked: Result | None, room: Area | None) -> _Request:
    """If the result is a yes to the model's question, the words that count are those that led to the question."""
    before = (asked.parts or [asked]) if asked else []
    same = [(each.intent, each.values) for each in before] == [(each.intent, each.values) for each in result.commands]
    if asked and same and any(each.status == "confirm" for each in before):
        return _Request(result, asked.text, room, confirmed=not asked.parts)  # of several, it asked about only some
    return _Request(result, result.text, room)
