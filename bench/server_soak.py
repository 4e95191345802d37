"""The memory of a served world and its sandboxes while players come and go.

    python -m bench.server_soak [--minutes M] [--players N]

Each stays for 5 to 40 seconds, turning five times a second, and then leaves.
They are drawn from three times as many as play at once, so all are new at first, and none is later.
"""

import argparse
import asyncio
import json
import random
import statistics
import time
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import uvloop

from bench.server import make_world
from bench.server_crowd import Player, Served, Tally, serving

SAMPLE_SECONDS = 30


async def soak(served: Served, minutes: float, count: int) -> None:
    tokens, began = deque([""] * 3 * count), time.monotonic()
    totals = dict.fromkeys(("visits", "dropped", "actions", "refused"), 0)

    async def come_and_go(http: aiohttp.ClientSession) -> None:
        while True:
            player = Player(tokens.popleft())
            tally = player.tally = Tally()
            try:
                await asyncio.wait_for(player.play(http, served.url), random.uniform(5, 40))
            except (TimeoutError, ConnectionError) as ending:
                totals["dropped"] += isinstance(ending, ConnectionError)
            tokens.append(player.token)
            totals["visits"] += 1
            totals["actions"] += len(tally.own)
            totals["refused"] += len(tally.refusals)

    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        asyncio.TaskGroup() as group,
    ):
        visitors, samples = [group.create_task(come_and_go(http)) for _ in range(count)], []
        while time.monotonic() - began < minutes * 60:
            await asyncio.sleep(SAMPLE_SECONDS)
            server, *sandboxes = (each.memory_info().rss / 2**20 for each in served.family())
            samples.append((passed := (time.monotonic() - began) / 60, server + sum(sandboxes)))
            sample = {"minute": passed, "server_mb": server, "sandboxes_mb": sum(sandboxes)}
            print(json.dumps({name: round(value, 1) for name, value in sample.items()} | totals), flush=True)
        for task in visitors:
            task.cancel()
    half = samples[len(samples) // 2 :]
    slope = round(statistics.linear_regression(*zip(*half, strict=True)).slope, 2) if len(half) > 1 else None
    print(json.dumps({"mb_a_minute_in_the_second_half": slope}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--players", type=int, default=16)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        make_world(world := Path(scratch, "world"), 0)
        with serving(world) as served:
            uvloop.run(soak(served, asked.minutes, asked.players))


if __name__ == "__main__":
    main()
