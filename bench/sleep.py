"""One real sleep of a hosted world, and how quickly a player's actions are answered with it and without.

python -m bench.sleep --world DIR --model SPEC [--minutes M] [--lessons N] [--questions N] [--out FILE]

It is a sleep like any other: a better model is kept, and becomes the user's choice if the old one was.
The player turns ten times a second, and each is timed from its sending to its answer.
"""

import asyncio
import json
import re
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import socketio

MAIN = Path(__file__).parents[1] / "main.py"
PACE = 0.1  # seconds between actions
STRETCH = 300


class Timed(NamedTuple):
    at: float
    stage: str
    milliseconds: float


class Guest:
    def __init__(self) -> None:
        self.feeds: dict[str, dict[str, Any]] = defaultdict(dict)
        self.stick = ""
        self.client = socketio.AsyncClient()
        self.client.on("*", self._hear)

    async def command(self, name: str, **args: Any) -> Any:
        result = await self.client.call("command", {"name": name, "args": args})
        if not result["success"]:
            raise SystemExit(result["message"])
        return result.get("data")

    def _hear(self, event: str, data: Any = None) -> None:
        if event == "availableActions":
            self.stick = next(each["artifactId"] for each in data if each.get("slot") == "stick")
        elif event == "feed":
            self.feeds[data["name"]] = data["data"]


async def play(player: Guest, stage: Callable[[], str]) -> list[Timed]:
    """Until there is no stage."""
    times, directions = [], cycle(([1, 0], [0, 1], [-1, 0], [0, -1]))
    while now := stage():
        asked = time.perf_counter()
        action = {"artifactId": player.stick, "args": {"direction": next(directions)}}
        if not (result := await player.client.call("performAction", action))["success"]:
            print(f"An action was refused: {result['message']}", file=sys.stderr)
        times.append(Timed(asked, now, 1000 * (time.perf_counter() - asked)))
        await asyncio.sleep(PACE)
    return times


async def play_awake(player: Guest, seconds: float) -> list[Timed]:
    """Once the model has loaded and read its prompts. The director may use it, as in any game."""
    began = calm_since = time.monotonic()
    while time.monotonic() - calm_since < 2 and time.monotonic() - began < 120:
        await asyncio.sleep(0.1)
        if player.feeds["master"].get("state") != "ready":
            calm_since = time.monotonic()
    end = time.monotonic() + seconds
    return await play(player, lambda: player.feeds["master"]["state"] * (time.monotonic() < end))


async def play_asleep(player: Guest, host: Guest, terms: dict[str, Any]) -> list[Timed]:
    said = None

    def stage() -> str:
        nonlocal said
        bedtime, master = host.feeds["bedtime"], host.feeds["master"]
        if master.get("detail") != said and (said := master.get("detail")):
            print(f"{time.strftime('%H:%M:%S')} {master.get('progress') or 0:4.0%} {said}", file=sys.stderr)
        parts = {"drowsy": "gathering lessons", "sleeping": bedtime.get("part", "preparing")}
        return str(parts.get(bedtime.get("stage", ""), ""))

    host.feeds["bedtime"] = {"stage": "drowsy"}
    await host.command("sleep", **terms)
    times = await play(player, stage)
    if why := host.feeds["bedtime"].get("why"):
        print_table({"during, until it failed": times})
        raise SystemExit(why)
    return times


def print_table(rows: dict[str, list[Timed]]) -> None:
    for name, times in rows.items():
        if taken := [each.milliseconds for each in times]:
            p50, p99 = numpy.percentile(taken, (50, 99))
            figures = f"p50 {p50:6.1f}   p99 {p99:6.1f}   max {max(taken):6.0f} ms"
            print(f"{name:28}{len(taken):7,} actions   {figures}", flush=True)


async def measure(url: str, token: str, asked: Namespace) -> None:
    host, player = Guest(), Guest()
    try:
        await host.client.connect(url, auth={"token": token}, transports=["websocket"], wait_timeout=30)
        await player.client.connect(url, transports=["websocket"], wait_timeout=30)
        print_table({"awake, before": await play_awake(player, asked.awake)})
        terms = {
            name: value for name in ("minutes", "lessons", "questions") if (value := getattr(asked, name))
        }
        during = await play_asleep(player, host, terms)
        report = await host.command("wakingReport")
        if asked.out:
            asked.out.write_text(json.dumps(report), encoding="utf-8")
        rows, stretches = defaultdict[str, list[Timed]](list), defaultdict[str, list[Timed]](list)
        for each in during:
            minute = int((each.at - during[0].at) // STRETCH) * STRETCH // 60
            rows[f"  {each.stage}"].append(each)
            stretches[f"  minutes {minute} to {minute + STRETCH // 60}"].append(each)
        print_table({"during the sleep": during} | rows | stretches)
        print_table({"awake, after": await play_awake(player, asked.awake)})
        print(json.dumps(report))
        print(
            f"Training took {report['trainingSeconds'] / 60:.1f} min, of {report['seconds'] / 60:.1f} asleep."
        )
    finally:
        await asyncio.gather(host.client.disconnect(), player.client.disconnect())


@contextmanager
def served(world: Path, model: str) -> Iterator[tuple[str, str]]:
    """The address and the host's token."""
    command = [sys.executable, str(MAIN), "serve", "--world", str(world), "--model", model, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            if not (
                found := re.match(r"Serving on (\S+)\. The host token is in (.+)\.", server.stdout.readline())
            ):
                raise SystemExit("The world did not open.")
            yield found[1], Path(found[2]).read_text(encoding="utf-8")
        finally:
            server.terminate()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--world", type=Path, required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--minutes", type=float, help="of training, at most")
    parser.add_argument("--lessons", type=int)
    parser.add_argument("--questions", type=int)
    parser.add_argument("--awake", type=float, default=60, help="seconds of play before, and after")
    parser.add_argument("--out", type=Path, help="also write the report there, as soon as it is known")
    asked = parser.parse_args()
    with served(asked.world, asked.model) as (url, token):
        asyncio.run(measure(url, token, asked))


if __name__ == "__main__":
    main()
