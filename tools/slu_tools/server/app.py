"""What the container runs: `slu serve`. As a Home Assistant app, it also tells the Supervisor where it listens."""

import json
import os
import socket
import sys
from urllib.request import ProxyHandler, Request, build_opener

from slu_tools import cli
from slu_tools.terminal import note

PORT = 10500


def main(options: list[str], supervisor: str = "supervisor") -> None:
    if token := os.environ.get("SUPERVISOR_TOKEN"):
        os.environ["HASS_TOKEN"] = token
        options = [*options, "--home-assistant", f"ws://{supervisor}/core/websocket"]
        _announce(supervisor, token)
    cli.main(["serve", "--host", "0.0.0.0", "--port", str(PORT), *options], prog_name="slu")


def _announce(supervisor: str, token: str) -> None:
    host = socket.gethostname()
    body = json.dumps({"service": "wyoming", "config": {"uri": f"tcp://{host}:{PORT}"}}).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    request = Request(f"http://{supervisor}/discovery", body, headers)
    try:
        build_opener(ProxyHandler({})).open(request, timeout=30).close()  # a proxy must not see the token
    except OSError as error:
        note(f"Discovery failed ({error}). Add the Wyoming Protocol integration with host {host} and port {PORT}.")


if __name__ == "__main__":
    main(sys.argv[1:])
