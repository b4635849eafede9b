"""What `slu serve` adds to a parse, over loopback with a new connection for each utterance, as Home Assistant does.

python tools/benchmarks/server.py [BUNDLE]
"""

import asyncio
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

import click
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient

from slu_sdk import Parser

CASES = Path(__file__).with_name("natural") / "dev" / "demo.jsonl"
CLIENTS = 50
LONG = 239  # words, which is near the most that an utterance may have


async def round_trip(port, text, conversation):
    async with AsyncTcpClient("127.0.0.1", port) as client:
        await client.write_event(Transcript(text, context={"conversation_id": conversation}).event())
        if (await client.read_event()).type == "intents-start":
            while (await client.read_event()).type != "intents-stop":
                pass


async def measure(parser, port, texts):
    """Each sentence is parsed here and then there, so that both meet the same load."""
    parses, trips = [], []
    for number, text in enumerate(texts):
        began = time.perf_counter()
        parser.dialog().parse(text)
        parsed = time.perf_counter()
        await round_trip(port, text, str(number))
        parses.append(1000 * (parsed - began))
        trips.append(1000 * (time.perf_counter() - parsed))
    return parses, trips


async def in_a_crowd(port, texts):
    """Utterances a second, and the milliseconds of each, from clients that each send one as soon as they may."""
    trips = []

    async def client(number):
        for at in range(number, len(texts), CLIENTS):
            began = time.perf_counter()
            await round_trip(port, texts[at], f"crowd {at}")
            trips.append(1000 * (time.perf_counter() - began))

    began = time.perf_counter()
    await asyncio.gather(*map(client, range(CLIENTS)))
    return len(texts) / (time.perf_counter() - began), trips


async def beside_long_texts(port, text):
    """Milliseconds for a command, while ten other clients each wait for a very long utterance."""
    long = " ".join((f"{text} and".split() * LONG)[:LONG])
    others = [asyncio.create_task(round_trip(port, long, f"long {number}")) for number in range(10)]
    await asyncio.sleep(0.1)
    began = time.perf_counter()
    await round_trip(port, text, "short")
    took = time.perf_counter() - began
    await asyncio.gather(*others)
    return 1000 * took


@click.command(help=__doc__)
@click.argument("model", required=False)
def main(model):
    texts = [json.loads(line)["turns"][0] for line in CASES.read_text("utf-8").splitlines()] * 5
    command = [sys.executable, "-m", "slu_tools", "serve", "--port", "0", *(["-m", model] if model else [])]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            if not (port := re.match(r"Listening on \S+:(\d+)", line := server.stderr.readline())):
                raise click.ClickException(line)
            parses, trips = asyncio.run(measure(Parser(model), int(port[1]), texts))
            rate, crowded = asyncio.run(in_a_crowd(int(port[1]), texts))
            beside = asyncio.run(beside_long_texts(int(port[1]), texts[0]))
        finally:
            server.terminate()
    added = [trip - parse for parse, trip in zip(parses, trips, strict=True)]
    print(f"{len(texts)} utterances, in ms (median / 90th percentile)")
    for name, times in (("parse", parses), ("round trip", trips), ("added, with the client's own work", added)):
        print(f"{name}: {median(times):.2f} / {quantiles(times, n=10)[-1]:.2f}")
    print(f"a round trip among {CLIENTS} clients: {median(crowded):.0f} / {quantiles(crowded, n=10)[-1]:.0f}")
    print(f"utterances a second from them: {rate:.0f}")
    print(f"a round trip beside ten utterances of {LONG} words: {beside:.0f}")


if __name__ == "__main__":
    main()
