"""Wyoming events in and out, with a conversation for each id."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from wyoming.asr import Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event
from wyoming.info import AsrModel, AsrProgram, Attribution, Describe, Info, IntentModel, IntentProgram
from wyoming.intent import Recognize

from slu_sdk import SluError
from slu_sdk.dialog import TIMEOUT
from slu_tools.server.conversation import Conversation
from slu_tools.server.household import Household
from slu_tools.server.transcriber import Recording, Transcriber

NAME = "slu-sdk"
MAX_CONVERSATIONS = 1000
MAX_ID = 256  # characters
LONG = 160  # characters; few commands have more


@dataclass
class _Kept:
    conversation: Conversation
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    heard_at: float = 0.0


class Agent:
    """Use it from one event loop. `household` may be replaced at any time."""

    def __init__(self, household: Household, transcriber: Transcriber | None = None) -> None:
        self.household, self._transcriber = household, transcriber
        self._conversations: dict[str, _Kept] = {}  # the longest idle first
        self._info = _info(household.parser.language, transcriber is not None)
        # A thread for each kind of work, so that a command never queues behind long texts or sound.
        self._short, self._long, self._sound = (ThreadPoolExecutor(1) for _ in range(3))

    async def answer(self, event: Event, recording: Recording) -> list[Event]:
        """Nothing for an event of another service, as the protocol asks. `recording` is the connection's own."""
        if Describe.is_type(event.type):
            return [self._info.event()]
        if Transcript.is_type(event.type) or Recognize.is_type(event.type):
            return await self._understand(event)
        if not self._transcriber:
            return []
        if AudioStart.is_type(event.type):
            recording.clear()
        elif AudioChunk.is_type(event.type):
            recording.add(event)
        elif AudioStop.is_type(event.type):
            work = self._sound.submit(self._transcriber.transcribe, recording, self.household.parser)
            return [Transcript(await asyncio.wrap_future(work)).event()]
        return []

    async def _understand(self, event: Event) -> list[Event]:
        data = event.data if isinstance(event.data, dict) else {}
        text, context = data.get("text"), data.get("context") or {}
        if not isinstance(text, str) or not isinstance(context, dict):
            raise SluError(f"A {event.type} event needs a string as its 'text', and an object as its 'context'.")
        speaker = [name for key in ("satellite_id", "device_id") if (name := _id(context, key))]
        text = text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair, which no reply could
        kept = self._recall(_id(context, "conversation_id"))
        thread = self._long if len(text) > LONG else self._short
        async with kept.lock:
            replies = await asyncio.wrap_future(thread.submit(kept.conversation.turn, self.household, text, speaker))
        return [reply.event() for reply in replies]

    def _recall(self, name: str | None) -> _Kept:
        kept, now = self._conversations, time.monotonic()
        while kept and now - kept[oldest := next(iter(kept))].heard_at > TIMEOUT:
            del kept[oldest]
        found = kept.pop(name or "", None) or _Kept(Conversation(self.household))
        found.heard_at = now
        if name:
            if len(kept) >= MAX_CONVERSATIONS:
                del kept[next(iter(kept))]
            kept[name] = found
        return found


def _info(language: str, transcribes: bool) -> Info:
    about: dict[str, Any] = {
        "name": NAME,
        "attribution": Attribution(NAME, ""),
        "installed": True,
        "description": "Understands spoken commands, offline",
        "version": version(NAME),
    }
    asr = [AsrProgram(models=[AsrModel(languages=[language], **about)], **about)] if transcribes else []
    return Info(intent=[IntentProgram(models=[IntentModel(languages=[language], **about)], **about)], asr=asr)


def _id(context: dict[str, Any], key: str) -> str | None:
    name = context.get(key)
    if name is None or (isinstance(name, str) and len(name) <= MAX_ID):
        return name
    raise SluError(f"The context's '{key}' must be a string of at most {MAX_ID} characters.")
