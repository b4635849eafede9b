"""The home as Home Assistant has it now, over its websocket API."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from slu_data.reading import quote
from slu_sdk.errors import SluError
from slu_tools.server.home import Area, Device, Home
from slu_tools.terminal import note

OLDEST = (2026, 9)  # before it, Home Assistant lets a Wyoming agent reach entities that are not exposed
PAUSE = 1.0  # seconds between looks for a change, and between tries to connect again
TIMEOUT = 20.0  # seconds for an answer
PREFER_LOCAL = (
    'turn off "Prefer handling commands locally". '
    "With it on, Home Assistant takes a command first, and unlocks or opens a door without a confirmation."
)
_MAX_MESSAGE = 256 << 20  # bytes; all the states of a large home come in one
_EVENTS = ("state_changed", *(f"{kind}_registry_updated" for kind in ("entity", "device", "area", "floor")))
_BROKEN = (OSError, WebSocketException, ValueError, LookupError, TypeError, AttributeError)  # gone, or not its protocol

Json = Any


class HomeAssistant:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = _websocket_url(url), token.strip()
        self._address = urlsplit(self._url).netloc
        self._warned: set[str] = set()

    async def homes(self) -> AsyncIterator[Home]:
        """The home now, and again after each change. Once it has been read, a lost connection is made again."""
        home, lost = None, False
        while True:
            try:
                async with connect(self._url, proxy=None, max_size=_MAX_MESSAGE, close_timeout=1) as socket:
                    async for found in self._follow(await self._signed_in(socket), first=home is None):
                        if lost:
                            note("Connected to Home Assistant again.")
                        lost = False
                        if found != home:
                            yield (home := found)
            except _BROKEN as error:
                why = str(error).replace(self._token, "...") or type(error).__name__
                if home is None:
                    hint = "Give the address that its pages have, such as http://homeassistant.local:8123."
                    raise SluError(f"Cannot read Home Assistant at {self._address} ({why}). {hint}") from None
                if not lost:
                    note(f"Lost Home Assistant ({why}). Going on with the last names until it is back.")
                lost = True
            await asyncio.sleep(PAUSE)

    async def _signed_in(self, socket: ClientConnection) -> "_Session":
        session = _Session(socket)
        version = str((await session.receive())["ha_version"])
        if (numbers := re.match(r"(\d+)\.(\d+)", version)) and (int(numbers[1]), int(numbers[2])) < OLDEST:
            raise SluError(
                f"Home Assistant {version} would let this agent control entities that are not exposed. "
                f"Update it to {OLDEST[0]}.{OLDEST[1]} or later."
            )
        await socket.send(json.dumps({"type": "auth", "access_token": self._token}))
        if (await session.receive())["type"] != "auth_ok":
            raise SluError(f"Home Assistant at {self._address} refused HASS_TOKEN. Make a new long-lived access token.")
        return session

    async def _follow(self, session: "_Session", first: bool) -> AsyncIterator[Home]:
        for event in _EVENTS:
            await session.ask("subscribe_events", event_type=event)
        known = None
        while True:
            # No event tells of a change to a pipeline, or to the exposure of an entity that has no unique id.
            listed = (await session.ask("homeassistant/expose_entity/list"))["exposed_entities"]
            exposed = sorted(entity for entity, assistants in listed.items() if assistants.get("conversation"))
            if exposed != known or session.changed:
                session.changed, config = False, await session.ask("get_config")
                running = config["state"] == "RUNNING"
                if running or (first and known is None):  # while it starts, most entities are still missing
                    yield await _read(session, exposed, "shopping_list" in config["components"])
                known, session.changed = exposed, session.changed or not running
            if "assist_pipeline" in config["components"]:
                self._warn((await session.ask("assist_pipeline/pipeline/list"))["pipelines"])
            await asyncio.sleep(PAUSE)

    def _warn(self, pipelines: list[Json]) -> None:
        others = (each for each in pipelines if each["conversation_engine"] != "conversation.home_assistant")
        names = {each["name"] for each in others if each.get("prefer_local_intents")}
        for name in sorted(names - self._warned):
            note(f"If the voice assistant {quote(name)} uses this agent, {PREFER_LOCAL}")
        self._warned = names


class _Session:
    """One question at a time. Events wait in the socket until the next one is asked."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._asked = socket, 0
        self.changed = False  # an event may have changed a name or a place

    async def receive(self) -> Json:
        async with asyncio.timeout(TIMEOUT):
            return json.loads(await self._socket.recv())

    async def ask(self, kind: str, **details: Json) -> Json:
        self._asked += 1
        await self._socket.send(json.dumps({"id": self._asked, "type": kind, **details}))
        while (message := await self.receive())["type"] != "result":
            self.changed |= message["type"] == "event" and _matters(message["event"])
        if message["success"]:
            return message.get("result")
        if message["error"]["code"] == "unauthorized":
            raise SluError("Only an administrator may see what is exposed. Set HASS_TOKEN to an administrator's token.")
        raise ValueError(f"{kind}: {message['error']['message']}")


def _matters(event: Json) -> bool:
    if event["event_type"] != "state_changed":
        return True
    old, new = (event["data"][side] for side in ("old_state", "new_state"))
    return not (old and new) or any(
        old["attributes"].get(key) != new["attributes"].get(key) for key in ("friendly_name", "device_class")
    )


async def _read(session: _Session, exposed: list[str], has_shopping_list: bool) -> Home:
    states = {state["entity_id"]: state["attributes"] for state in await session.ask("get_states")}
    satellites = [entity for entity in states if entity.startswith("assist_satellite.")]
    entries = await session.ask("config/entity_registry/get_entries", entity_ids=[*exposed, *satellites])
    floors = {floor["floor_id"]: _names(floor) for floor in await session.ask("config/floor_registry/list")}
    areas = {
        area["area_id"]: Area(
            area["area_id"],
            _names(area),
            next(iter(floors.get(area.get("floor_id"), ())), None),
            area.get("temperature_entity_id") in exposed,
        )
        for area in await session.ask("config/area_registry/list")
    }
    hardware = {device["id"]: device for device in await session.ask("config/device_registry/list")}

    def area_of(item: Json) -> Area | None:
        """An entity's or a device's own, or else that of the device that it is part of."""
        if not item:
            return None
        parent = hardware.get(item.get("device_id") or item.get("parent_device_id"))
        return areas.get(item.get("area_id")) or area_of(parent)

    devices = tuple(
        _device(entity, states[entity], entries.get(entity), area_of(entries.get(entity)))
        for entity in exposed
        if entity in states
    )
    speakers = hardware | {entity: entries.get(entity) for entity in satellites}
    placed = {name: area for name, item in speakers.items() if (area := area_of(item))}
    return Home(tuple(areas.values()), tuple(floors.values()), devices, placed, has_shopping_list, complete=True)


def _names(place: Json) -> tuple[str, ...]:
    return place["name"], *sorted(place.get("aliases") or ())


def _device(entity: str, attributes: Json, entry: Json, area: Area | None) -> Device:
    """An entity answers only to its aliases, where null stands for the name that it is shown by."""
    domain, _, own = entity.partition(".")
    shown = str(attributes.get("friendly_name") or own.replace("_", " "))
    names = [shown if alias is None else alias for alias in (entry or {}).get("aliases") or [None]]
    device_class = attributes.get("device_class")
    return Device(tuple(dict.fromkeys(names)), domain, device_class and str(device_class), area, entity)


def _websocket_url(url: str) -> str:
    """From the address of any of its pages. One that ends in /websocket, as the Supervisor's does, stays."""
    try:
        parts = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
        scheme = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}[parts.scheme]
        if not parts.hostname or parts.port == 0:
            raise ValueError(url)
    except (KeyError, ValueError):
        raise SluError("--home-assistant needs an address such as http://homeassistant.local:8123.") from None
    path = parts.path.rstrip("/")
    return f"{scheme}://{parts.netloc.rpartition('@')[2]}{path if path.endswith('/websocket') else '/api/websocket'}"
