"""A model, fitted to one home."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from slu_data.any_home.homes import MADE_UP
from slu_data.reading import quote, suggest
from slu_sdk import Parser, Result, SluError
from slu_sdk.text.cues import CueFinder
from slu_sdk.text.words import keys
from slu_tools.server.calls import Translator
from slu_tools.server.directory import Directory
from slu_tools.server.home import Area, Home, from_lists
from slu_tools.server.speech import Speech
from slu_tools.server.targets import Call

_ANYONE = ""


@dataclass(frozen=True)
class Settings:
    rooms: dict[str, str] = field(default_factory=dict)  # an area's name for each speaker
    confirm: bool = True

    @classmethod
    def of(cls, rooms: Iterable[str] = (), confirm: bool = True) -> "Settings":
        """Each room is `ID=AREA`, or `AREA` for every speaker that has no other."""
        given: dict[str, str] = {}
        for option in rooms:
            speaker, _, name = (part.strip() for part in option.rpartition("="))
            if not name:
                raise SluError(f"--room {option}: names no area. Write --room ID=AREA.")
            if given.setdefault(speaker, name) != name:
                raise SluError(f"--room {option}: this speaker already has the room {quote(given[speaker])}.")
        return cls(given, confirm)


class Household:
    """It never changes, so threads share it. With no `home`, it is the one that the model was built for."""

    def __init__(self, model: Parser, home: Home | None, settings: Settings, speech: Speech | None = None) -> None:
        if home is None and any(entry.tags == MADE_UP for entry in model.lists.get("area", ())):
            raise SluError("This bundle is for any home. Give it yours with --home-assistant URL, or --home FILE.")
        self._model, self._settings, self.home = model, settings, home or from_lists(model.lists)
        self._directory = Directory(self.home, model.schema)
        self.parser = model.with_lists(self._directory.lists()) if home else model
        self.translator, self.cues = Translator(model.schema, self._directory), CueFinder(model.schema)
        self.speech = speech or Speech(model.language)

    def in_home(self, home: Home) -> "Household":
        return Household(self._model, home, self._settings, self.speech)

    def check_rooms(self) -> None:
        for name in self._settings.rooms.values():
            if not self._area(name):
                hint = suggest(name, [area.name for area in self.home.areas], "Give the name of one of the home's.")
                raise SluError(f"--room: there is no area {quote(name)}. {hint}")

    def room_of(self, speaker: list[str]) -> Area | None:
        """By `--room ID=AREA`, or else as Home Assistant has it, or else by `--room AREA`."""
        given = self._settings.rooms
        rooms = [
            *(self._area(given[name]) for name in speaker if name in given),
            *map(self.home.speakers.get, speaker),
            self._area(given[_ANYONE]) if _ANYONE in given else None,
        ]
        return next(filter(None, rooms), None)

    def room_in(self, answer: list[str]) -> Area | None:
        """The area in an answer that holds nothing else, such as "in the kitchen, please"."""
        first, end = self.cues.content(answer)
        while first < end and not self._directory.area(answer[first:end]) and answer[first] in self.cues.small:
            first += 1
        return self._directory.area(answer[first:end])

    def corrected(self, result: Result, room: Area | None) -> str | None:
        """The text with a name that the model would ask about, if the speaker's own room has a device of that name."""
        if result.reason != "misheard" or not room:
            return None
        slots = [slot for slot in result.slots if slot.name == "name"]
        if len(slots) != 1 or (slot := slots[0]).carried:
            return None
        is_here = any(device.area == room for device in self._directory.called(str(slot.value)))
        return f"{result.text[: slot.start]}{slot.value}{result.text[slot.end :]}" if is_here else None

    def question(self, calls: list[Call], confirmed: bool) -> str | None:
        """What needs a yes before the calls are sent. `confirmed`: the model has asked, and got one."""
        asks = self._settings.confirm and not confirmed
        questions = []
        for call in calls:
            if key := (asks and self.translator.opens(call)) or (call.guessed and "do_you_mean"):
                target = next((call.slots[slot] for slot in ("name", "area", "device_class") if slot in call.slots), "")
                names = ", ".join(device.name for device in call.devices) or str(target)
                questions.append(self.speech.say(key, names))
        return " ".join(questions) or None

    def _area(self, name: str) -> Area | None:
        """A model with no areas takes any name."""
        return self._directory.area(keys(name)) if self.home.areas else Area.called(name)
