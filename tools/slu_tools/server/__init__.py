"""`slu serve`: a Wyoming conversation agent for Home Assistant."""

import asyncio
from contextlib import suppress
from pathlib import Path

import click

from slu_sdk.errors import needs_extra
from slu_tools.terminal import model_option, threshold_option


@click.command()
@model_option
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets in anyone on the network.")
@click.option("--port", type=click.IntRange(0, 65535), default=10500, show_default=True)
@click.option(
    "--room",
    "rooms",
    multiple=True,
    metavar="[ID=]AREA",
    help="Where a satellite is, by its entity or device id. With no ID, where all others are. May be repeated.",
)
@click.option("--zeroconf", is_flag=True, help="Announce the server, so that Home Assistant finds it.")
@threshold_option
def serve(
    model: Path | None, host: str, port: int, rooms: tuple[str, ...], zeroconf: bool, threshold: float | None
) -> None:
    """Serve Home Assistant as a Wyoming conversation agent."""
    with needs_extra("serve"):
        from slu_tools.server import connections
        from slu_tools.server.agent import Agent

    agent = Agent.load(model, rooms, threshold)
    with suppress(KeyboardInterrupt):
        asyncio.run(connections.run(agent, host, port, zeroconf))
