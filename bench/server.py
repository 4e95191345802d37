"""How long players wait, and what they cost, beside Colyseus in the same run.

    python -m bench.server [--colyseus DIR] [--seconds S] [50 200 400s]

Each number is a crowd that joins the shipped world as new guests, and so stays in the village. With `s`
it is scattered over the land instead. DIR holds a `run.mjs N` that prints Colyseus's figures as JSON.
"""

import argparse
import asyncio
import gc
import json
import math
import secrets
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import numpy as np
import uvloop

from bench.server_crowd import Player, Served, Tally, serving
from game.engine import motion
from game.engine.errors import Refusal
from game.host.options import Options
from game.host.realm import Realm
from game.protocol.friends import key_of

WATCHERS = 20
WARMING_SECONDS = 4
ARRIVING_SECONDS = 24  # over which scattered players come, while the land round them fills with creatures
SPACING = 10  # tiles between scattered players, so that each has about twenty others in view


def make_world(folder: Path, scattered: int) -> list[str]:
    """Returns the tokens of the players who stand scattered round the village."""
    tokens = [secrets.token_urlsafe() for _ in range(scattered)]
    with Realm(Options(folder, seed=1, model="none")) as realm:
        spots = ((SPACING * math.sqrt(n / math.pi), n * 2.4) for n in range(10 * scattered))
        for token in tokens:
            soul = realm.world.entities[realm.engine.join(key_of(token))]
            for far, angle in spots:  # a sunflower's spiral, without the spots that are out at sea
                with suppress(Refusal), realm.engine.upkeep():
                    x, y = round(far * math.cos(angle)), round(far * math.sin(angle))
                    motion.put_at(realm.engine.land, soul, soul.place, x, y)
                    break
            realm.engine.advance(realm.world.clock.time + ARRIVING_SECONDS / scattered)
            realm.minds.step()
    return tokens


async def measure(served: Served, tokens: list[str], seconds: float) -> dict[str, Any]:
    every = math.ceil(len(tokens) / WATCHERS)
    players = [Player(token, watches=not index % every) for index, token in enumerate(tokens)]
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        asyncio.TaskGroup() as group,
    ):
        playing = [group.create_task(player.play(http, served.url)) for player in players]
        for player in players:
            await player.arrived.wait()
        await asyncio.sleep(WARMING_SECONDS)
        gc.disable()  # a pause of the players' own would be counted against the server
        tally, cpu = Tally(), served.cpu_seconds()
        for player in players:
            player.tally = tally
        await asyncio.sleep(seconds)
        for player in players:
            player.tally = None
        cpu, health = served.cpu_seconds() - cpu, await served.health(http)
        await asyncio.sleep(1)
        gc.enable()
        for task in playing:
            task.cancel()
    return {
        "cpu_ms_per_player_second": round(1000 * cpu / len(players) / seconds, 2),
        "bytes_per_player_second": round(tally.received / len(players) / seconds),
        **_waits("own", tally.own),
        **_waits("others", tally.others()),
        "actions": tally.asked,
        "unanswered": tally.asked - len(tally.own),
        "refused": len(tally.refusals),
        "villagers_and_creatures_moving": len(tally.villagers()),
        "world_behind_ms": health["behindMs"],
    }


def _waits(name: str, seconds: list[float]) -> dict[str, float]:
    return {f"{name}_p{p}_ms": round(1000 * float(np.percentile(seconds, p)), 1) for p in (50, 99)}


def colyseus(source: Path, scratch: Path, count: int) -> Any:
    copy = scratch / "colyseus"
    if not copy.exists():
        shutil.copytree(source, copy, symlinks=True, copy_function=shutil.copyfile)
        copy.chmod(0o700)
    if not (copy / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=copy, check=True)
    said = subprocess.run(["node", "run.mjs", str(count)], cwd=copy, check=True, capture_output=True).stdout
    return json.loads(said.splitlines()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crowds", nargs="*", default=["50", "200", "400s"])
    parser.add_argument("--colyseus", type=Path, metavar="DIR")
    parser.add_argument("--seconds", type=float, default=15)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for number, crowd in enumerate(asked.crowds):
            count, scattered = int(crowd.removesuffix("s")), crowd.endswith("s")
            world = Path(scratch, f"world {number}")
            tokens = make_world(world, count if scattered else 0) or [""] * count
            with serving(world) as served:
                figures = uvloop.run(measure(served, tokens, asked.seconds))
            print(json.dumps({"server": "wishforge", "players": count, "scattered": scattered} | figures))
            if asked.colyseus:
                print(json.dumps({"server": "colyseus"} | colyseus(asked.colyseus, Path(scratch), count)))


if __name__ == "__main__":
    main()
