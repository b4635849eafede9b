"""From commands to the intents that Home Assistant runs, never broader than what was said."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from slu_sdk import Result
from slu_sdk.schema import Schema
from slu_sdk.text.table import Cue
from slu_sdk.text.words import keys
from slu_tools.server.directory import ENTRANCES, Directory
from slu_tools.server.home import Area
from slu_tools.server.targets import (
    CLEAN_AREA,
    GET_TEMPERATURE,
    PLACES,
    Call,
    NeedsRoom,
    Slots,
    Targets,
    Unsafe,
    as_list,
)

MAX_CALLS = 50  # for one utterance
UNITS = {"hours": 3600, "minutes": 60, "seconds": 1}
_OPENINGS = {"door": "door", "window": "window", "garage": "garage_door"}  # a cover's class, and its contact sensor's

_TARGETS = PLACES | {"name", "domain", "device_class"}
_SWITCHES = ("HassTurnOn", "HassTurnOff", "HassToggle")
# Intents that change every device they match, and the slots that each reads beside its target.
_SWEEPING = {
    **dict.fromkeys((*_SWITCHES, "HassOpenCover", "HassCloseCover", "HassStopMoving"), ()),
    **dict.fromkeys(("HassMediaPlayerMute", "HassMediaPlayerUnmute", "HassMediaUnpause"), ()),
    "HassLightSet": ("brightness", "color", "temperature"),
    "HassSetPosition": ("position",),
    "HassFanSetSpeed": ("percentage",),
    "HassSetVolume": ("volume_level",),
}
# Home Assistant picks one device for these, or fails.
_SINGLE = ("HassClimateSetTemperature", GET_TEMPERATURE, "HassClimateSetFanMode", "HassMediaSearchAndPlay")
_DOMAINS = {  # of the intents whose name starts so
    "HassLight": ["light"],
    "HassFan": ["fan"],
    "HassClimate": ["climate"],
    "HassMedia": ["media_player"],
    "HassSetVolume": ["media_player"],
    "HassSetPosition": ["cover", "valve"],
    "HassStopMoving": ["cover", "valve"],
    "HassVacuum": ["vacuum"],
    "HassLawnMower": ["lawn_mower"],
    "HassList": ["todo"],
    "HassGetWeather": ["weather"],
}
_AS_A_SENSOR = {"open": "on", "closed": "off"}


class Translator:
    def __init__(self, schema: Schema, directory: Directory) -> None:
        self._directory = directory
        self._everything = list(map(_spaced, schema.table.phrases[Cue.EVERYTHING]))
        self._knows_here = {variant.intent for variant in schema.variants if variant.fixed.get("context_area") is True}

    def calls(self, result: Result, said: str, room: Area | None) -> list[Call]:
        """All of a result's commands, or `Unsafe`. `said` is the sentence that asked for them."""
        words, targets = _spaced(said), Targets(self._directory, room)
        says_all = any(phrase in words for phrase in self._everything)
        calls = []
        for command in result.commands:
            intent, values = str(command.intent), command.to_dict()["values"]
            if not intent.startswith("Hass"):
                calls.append(Call(intent, values))
                continue
            # Among several commands, only the model can tell which of them the "all" belongs to.
            everywhere = says_all and (result.ready or intent in self._knows_here)
            for slots in _one_by_one(values):
                self._check(intent, slots, words)
                if "area" in slots:
                    slots["area"] = self._directory.area_name(str(slots["area"]))
                call = self._aimed(intent, slots, _domains(command, slots), targets, everywhere)
                calls.append(call._replace(slots=_converted(call.intent, call.slots)))
        if len(calls) > MAX_CALLS:
            raise Unsafe("too_much")
        # As Home Assistant's own agent does, to choose among devices of one name. Asked for the temperature with
        # a room that is only preferred, it would read any lone sensor, even one outdoors.
        here = {"preferred_area_id": room.id} if room else {}
        return [call if call.intent == GET_TEMPERATURE else call._replace(slots=here | call.slots) for call in calls]

    def opens(self, call: Call) -> str | None:
        """The question to ask first, "unlock" or "open", if the call may let someone in."""
        domains = {*as_list(call.slots.get("domain")), *(device.domain for device in call.devices)}
        if "lock" in domains and call.intent in ("HassTurnOff", "HassToggle"):
            return "unlock"
        raises = call.intent in ("HassTurnOn", "HassToggle", "HassOpenCover")
        if not (raises or (call.intent == "HassSetPosition" and call.slots.get("position"))):
            return None
        is_entrance = call.slots.get("device_class") in ENTRANCES or any(map(self._directory.is_entrance, call.devices))
        return "open" if is_entrance else None

    def _check(self, intent: str, slots: Slots, words: str) -> None:
        # Home Assistant passes over a slot that it does not know, and would act without that limit.
        unread = slots.keys() - _TARGETS - {*_SWEEPING[intent], "context_area"} if intent in _SWEEPING else ()
        context = {name: value for name, value in slots.items() if name.startswith("context_")}
        if unread or context not in ({}, {"context_area": True}):
            raise Unsafe("cannot")
        if intent.startswith("HassShoppingList") and not self._directory.home.has_shopping_list:
            raise Unsafe("no_shopping_list")
        # Home Assistant runs a delayed command through its own agent, which asks for no confirmation.
        for device in self._directory.home.devices if "conversation_command" in slots else ():
            guarded = device.domain == "lock" or self._directory.is_entrance(device)
            if guarded and any(_spaced(name) in words for name in device.names):
                raise Unsafe("cannot")

    def _aimed(self, intent: str, slots: Slots, domains: list[str], targets: Targets, everywhere: bool) -> Call:
        here = slots.pop("context_area", False)
        if intent in _SWEEPING and slots.get("name") == "all" and not self._directory.called("all"):
            del slots["name"]  # Home Assistant's code for no name at all
        if "name" in slots and "Timer" not in intent:
            return _for_its_device(targets.named(intent, slots, domains))
        if intent in _SWITCHES and "domain" not in slots and "device_class" not in slots:
            raise Unsafe("no_kind")  # to turn off a whole area would unlock its locks
        if PLACES.isdisjoint(slots):
            if intent in _SINGLE:
                return targets.single(intent, slots, domains)
            slots |= self._place(intent, here, everywhere, targets.here(domains, slots))
        if intent == GET_TEMPERATURE and "area" in slots and (call := targets.temperature(slots["area"])):
            return call
        slots = _with_contacts(intent, targets.with_alike_covers(slots))
        domains = as_list(slots.get("domain")) or domains
        if not (domains or "device_class" in slots) or intent == CLEAN_AREA:
            return Call(intent, slots)  # its place holds no device that it needs
        if not (devices := targets.matching(domains, slots)):
            targets.check_absence(slots)
        return Call(intent, slots, tuple(devices))

    def _place(self, intent: str, here: bool, everywhere: bool, near: Slots | None) -> Slots:
        """For a command that names none. `here` is the model's word for the speaker's room."""
        sweeping = intent in _SWEEPING
        if sweeping and not here:
            if everywhere:
                return {}
            if intent in self._knows_here:  # the model heard the whole home, and the words do not bear it out
                raise Unsafe("no_place")
        if near is not None and (here or sweeping):
            return near
        if sweeping or intent == CLEAN_AREA:
            raise NeedsRoom
        return {}


def _spaced(text: str) -> str:
    """Its words with a space on each side, so that `in` finds only whole words."""
    return f" {' '.join(keys(text))} "


def _domains(command: Result, slots: Slots) -> list[str]:
    """Those that the command can be for; none for any. "Open the shed" is not for a light of that name."""
    spec = command.variant.slots.get("name") if command.variant and "name" in slots else None
    of_intent = (domains for start, domains in _DOMAINS.items() if str(command.intent).startswith(start))
    return as_list(slots.get("domain")) or list(spec.only.get("domain", ()) if spec else ()) or next(of_intent, [])


def _for_its_device(call: Call) -> Call:
    device = next(iter(call.devices), None)
    if device and call.intent in _SWITCHES:
        call.slots.setdefault("domain", [device.domain])
    if device and device.domain == "binary_sensor" and isinstance(state := call.slots.get("state"), str):
        call.slots["state"] = _AS_A_SENSOR.get(state, state)
    return call


def _with_contacts(intent: str, slots: Slots) -> Slots:
    """A question about open windows is about contact sensors too."""
    kind, state = str(slots.get("device_class")), str(slots.get("state"))
    if intent != "HassGetState" or kind not in _OPENINGS or state not in _AS_A_SENSOR:
        return slots
    classes = list(dict.fromkeys((kind, _OPENINGS[kind])))
    both = {"domain": ["cover", "binary_sensor"], "device_class": classes, "state": [state, _AS_A_SENSOR[state]]}
    return slots | both


def _one_by_one(values: dict[str, Any]) -> Iterator[Slots]:
    """Home Assistant takes one area, name or item at a time. It takes an empty value as no limit, so that goes."""
    choices = {
        name: value if isinstance(value, list) and name not in ("domain", "device_class", "state") else [value]
        for name, value in values.items()
        if value not in (None, "", [])
    }
    if math.prod(map(len, choices.values())) > MAX_CALLS:
        raise Unsafe("too_much")
    return (dict(zip(choices, chosen, strict=True)) for chosen in product(*choices.values()))


def _converted(intent: str, slots: Slots) -> Slots:
    if intent == "HassLightSet" and slots.keys().isdisjoint(_SWEEPING[intent]):  # it would just switch the lights on
        raise Unsafe("no_setting")
    if intent == "HassSetVolumeRelative" and "step" in slots:
        step = slots.pop("step")
        slots["volume_step"] = -step if slots.get("volume_step") == "down" else step
    for prefix in ("", "start_") if "Timer" in intent else ():
        given = {unit: slots.pop(prefix + unit) for unit in (*UNITS, "duration") if prefix + unit in slots}
        if not all(isinstance(amount, int | float) and amount >= 0 for amount in given.values()):
            raise Unsafe("no_duration")
        # Home Assistant would cut an hour and a half down to an hour.
        left = round(sum(amount * UNITS.get(unit, 1) for unit, amount in given.items()))
        if given and not left:
            raise Unsafe("no_duration")
        for unit, size in UNITS.items():
            amount, left = divmod(left, size)
            slots |= {prefix + unit: amount} if amount else {}
    return slots
