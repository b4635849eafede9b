"""Which devices a command is for. Home Assistant would find them too, but it fails in English and halfway through."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from slu_sdk.text.words import keys
from slu_tools.server.directory import Directory
from slu_tools.server.home import Area, Device

Slots = dict[str, Any]

PLACES = frozenset({"area", "floor"})
GET_TEMPERATURE, CLEAN_AREA = "HassClimateGetTemperature", "HassVacuumCleanArea"
_WINDOW_COVERINGS = ("blind", "shade", "curtain", "shutter")  # people mix these words up
_FROM_ANY_ROOM = ("garage", "gate", "awning", "lock", "climate")
_SECOND_CHOICE = ("switch", "binary_sensor", "sensor")  # a television's plug often has its name


class Call(NamedTuple):
    intent: str
    slots: Slots
    devices: tuple[Device, ...] = ()  # those that it is known to reach
    guessed: bool = False  # the user may have meant another device


class Unsafe(Exception):
    """Nothing may be sent. `why` is the key of a sentence in slu_data/any_home/languages, which may hold a `name`."""

    def __init__(self, why: str, name: str = "") -> None:
        super().__init__(why)
        self.why, self.name = why, name


class NeedsRoom(Unsafe):
    def __init__(self) -> None:
        super().__init__("no_room")


class Targets:
    """For one speaker, who is in `room` if that is known."""

    def __init__(self, directory: Directory, room: Area | None) -> None:
        self._directory, self._home, self.room = directory, directory.home, room

    def named(self, intent: str, slots: Slots, domains: Collection[str]) -> Call:
        """The one device of that name: in the place that was said, or else the speaker's own."""
        name = str(slots["name"])
        place = {} if intent == CLEAN_AREA else slots  # there the area is what to clean
        found = [device for device in self._directory.called(name) if not domains or device.domain in domains]
        # To turn off a lock is to unlock it, so another device of that name comes first.
        if intent != "HassGetState" and "lock" not in as_list(slots.get("domain")):
            found = [device for device in found if device.domain != "lock"] or found
        found = _within(found, place) or [device for device in found if not (device.area or self._home.complete)]
        if not found:
            self.check_absence(place)
            return Call(intent, slots)

        def rank(device: Device) -> tuple[bool, ...]:
            return self._is_here(device), _is_own(name, device), device.domain not in _SECOND_CHOICE

        best = [device for device in found if rank(device) == max(map(rank, found))]
        if len({device.area for device in best}) > 1 and "area" not in place:
            raise NeedsRoom
        if len(best) > 1:
            raise Unsafe("duplicates", name)
        (device,) = best
        far = not (_is_own(name, device) or self._is_here(device) or slots.keys() & PLACES)
        guessed = far and (len(found) > 1 or self._directory.is_vague(name, device))
        return Call(intent, slots | self.address(device), (device,), guessed)

    def address(self, device: Device) -> Slots:
        """Slots that only this device answers to. Home Assistant's responses get `spoken_name` in place of an id."""
        shared = len(self._directory.called(device.name)) > 1 or device.name.casefold() == "all"
        if device.id and "." in device.id and (self._home.complete or shared):
            return {"name": device.id, "spoken_name": device.name}
        return {"name": device.name} | ({"area": device.area.name} if shared and device.area else {})

    def matching(self, domains: Collection[str], slots: Slots) -> list[Device]:
        classes = as_list(slots.get("device_class"))
        return [
            device
            for device in _within(self._home.devices, slots)
            if (not domains or device.domain in domains) and (not classes or device.device_class in classes)
        ]

    def here(self, domains: Collection[str], slots: Slots) -> Slots | None:
        """The place for a command that names none: the speaker's room, or the only one with a gate, say."""
        room = {"area": self.room.name} if self.room else None
        if slots.get("device_class", slots.get("domain")) not in _FROM_ANY_ROOM:
            return room
        areas = {device.area for device in self.matching(domains, slots)}
        if len(areas) != 1 or self.room in areas - {None}:
            return room
        if area := areas.pop():
            return {"area": area.name}
        return {} if self._home.complete else room  # it is in no area, or a file left that out

    def single(self, intent: str, slots: Slots, domains: Collection[str]) -> Call:
        """For an intent that takes one device: that of the speaker's room or floor, or the only one."""
        room, devices = self.room, self.matching(domains, {})
        measures = intent == GET_TEMPERATURE
        if room and measures and (call := self.temperature(room.name)):
            return call
        if room and any(map(self._is_here, devices)):
            return Call(intent, slots | {"area": room.name})
        on_floor = _within(devices, {"floor": room.floor}) if room and room.floor and "climate" in domains else []
        if len(devices) == 1:
            return Call(intent, slots, tuple(devices))
        if len(on_floor) == 1:
            return Call(intent, slots | self.address(on_floor[0]), tuple(on_floor))
        if not devices:
            self.check_absence({})
        elif self._home.complete:
            raise NeedsRoom
        return Call(intent, slots | {"area": room.name} if room and measures else slots)

    def temperature(self, area: str) -> Call | None:
        """By the area's set sensor or its thermostat. Or else by a sensor named after it: a fridge's would mislead."""
        place = {"area": area}
        has_thermometer = any(each.has_thermometer for each in self._home.areas if each.name == area)
        if has_thermometer or self.matching(["climate"], place):
            return Call(GET_TEMPERATURE, place)
        sensors = self.matching(["sensor"], place | {"device_class": "temperature"})
        named = [sensor for sensor in sensors if set(keys(area)) <= set(keys(sensor.name))]
        return Call("HassGetState", self.address(named[0]), (named[0],)) if len(named) == 1 else None

    def with_alike_covers(self, slots: Slots) -> Slots:
        """In a room that has only shades, those are "the blinds"."""
        if slots.get("device_class") not in _WINDOW_COVERINGS or self.matching(["cover"], slots):
            return slots
        coverings = self.matching(["cover"], slots | {"device_class": _WINDOW_COVERINGS})
        there = {device.device_class for device in coverings}
        return slots | {"device_class": there.pop()} if len(there) == 1 and "area" in slots else slots

    def check_absence(self, slots: Slots) -> None:
        """No device was found. That counts only if all of them are known."""
        if self._home.complete:
            place = slots.get("area") or slots.get("floor")
            raise Unsafe("no_device_there", place) if place else Unsafe("no_device")

    def _is_here(self, device: Device) -> bool:
        return self.room is not None and device.area == self.room


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _within(devices: Iterable[Device], slots: Slots) -> list[Device]:
    area, floor = slots.get("area"), slots.get("floor")
    if not (area or floor):
        return list(devices)
    return [d for d in devices if d.area and area in (None, d.area.name) and floor in (None, d.area.floor)]


def _is_own(name: str, device: Device) -> bool:
    """Rather than a short name that we gave it."""
    return name == device.id or keys(name) in map(keys, device.names)
