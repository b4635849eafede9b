"""From start-up to shutdown."""

import asyncio
import ipaddress
import signal
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from slu_sdk import Parser
from slu_sdk.errors import SluError, needs_extra
from slu_tools.server.agent import NAME, Agent
from slu_tools.server.connections import Connections
from slu_tools.server.home import Home
from slu_tools.server.household import Household, Settings
from slu_tools.server.live import PREFER_LOCAL, HomeAssistant
from slu_tools.server.transcriber import Transcriber
from slu_tools.terminal import note


class Address(NamedTuple):
    host: str
    port: int
    zeroconf: bool


async def run(
    model: Parser, names: HomeAssistant | Home | None, settings: Settings, transcriber: Transcriber | None, at: Address
) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    homes, home = None, None
    if isinstance(names, HomeAssistant):
        homes = names.homes()
        home = await anext(homes)
    elif names:
        home = names
    agent = Agent(Household(model, home, settings), transcriber)
    agent.household.check_rooms()
    connections = Connections(agent)
    server = await connections.listen(at.host, at.port)
    try:
        address, port = server.sockets[0].getsockname()[:2]
        if at.zeroconf:
            _service = await _announce(address, port)  # held until the server stops
        work = asyncio.create_task(_keep_in_step(agent, homes) if homes else asyncio.Event().wait())
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, work.cancel)
        note(f"Listening on {address}:{port}. Add it to Home Assistant as a Wyoming Protocol service.")
        if home:
            note(_summary(home))
        if not homes and "HassTurnOff" in model.intents:
            note(f"In the voice assistant's settings, {PREFER_LOCAL}")
        with suppress(asyncio.CancelledError):
            await work
    finally:
        server.close()
        connections.close()
        await asyncio.sleep(0.05)  # the connections' tasks end, rather than being cancelled with a traceback


async def _keep_in_step(agent: Agent, homes: AsyncIterator[Home]) -> None:
    async for home in homes:
        agent.household = await asyncio.to_thread(agent.household.in_home, home)
        note(_summary(home))


def _summary(home: Home) -> str:
    return f"The home has {len(home.devices):,} devices, {len(home.areas)} areas and {len(home.floors)} floors."


async def _announce(address: str, port: int) -> object:
    ip = ipaddress.ip_address(address)
    if ip.is_loopback or ip.version != 4:
        raise SluError("--zeroconf needs an IPv4 address that other machines can reach. Add --host 0.0.0.0.")
    with needs_extra("serve"):
        from wyoming.zeroconf import HomeAssistantZeroconf
        from zeroconf import Error as ZeroconfError
    try:
        # Home Assistant knows the service by this name, so it must be the same at every start.
        service = HomeAssistantZeroconf(port, f"{NAME}-{port}", None if ip.is_unspecified else address)
        await service.register_server()
    except (OSError, ZeroconfError) as error:
        raise SluError(f"Cannot announce the server ({error!r}). Try another --port, or no --zeroconf.") from error
    return service
