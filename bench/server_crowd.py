"""A served world, and players who walk about in it over real WebSockets."""

import asyncio
import math
import random
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
import msgspec
import psutil

TURN_SECONDS = 0.197  # five times a second, and out of step with any tick
_MAIN = Path(__file__).parents[1] / "main.py"


@dataclass
class Served:
    url: str
    process: psutil.Process

    def family(self) -> list[psutil.Process]:
        """The server, and its sandboxes."""
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:4]) for each in self.family())

    async def health(self, http: aiohttp.ClientSession) -> Any:
        async with http.get(f"{self.url}/health") as answer:
            return await answer.json()


@contextmanager
def serving(world: Path) -> Iterator[Served]:
    """`serve` with its defaults, but for a free port and no model."""
    command = [sys.executable, str(_MAIN), "serve", "--world", str(world), "--port", "0", "--model", "none"]
    with (
        world.with_name("serve.log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            assert server.stdout
            if not (found := re.search(r"http://[\d.]+:\d+", server.stdout.readline())):
                sys.exit(world.with_name("serve.log").read_text())
            yield Served(found[0], psutil.Process(server.pid))
        finally:
            server.terminate()


@dataclass
class Tally:
    asked: int = 0
    refusals: list[str] = field(default_factory=list)
    own: list[float] = field(default_factory=list)  # seconds from each action to its result
    sent: dict[tuple[Any, ...], float] = field(default_factory=dict)  # when, by the row that it caused
    updates: list[tuple[str, str, float]] = field(default_factory=list)  # who was sent what, and when
    received: int = 0  # bytes

    def others(self) -> list[float]:
        """Seconds from an action until a bystander was sent its row, for each that had the mover in view."""
        waits, views = [], defaultdict[str, set[str]](set)
        for soul, text, at in self.updates:
            update = _read_update(text[2:])[1]
            for row in update.motions:
                if row in self.sent and row[0] != soul and row[0] in views[soul]:
                    waits.append(at - self.sent[row])
                views[soul].add(row[0])
            views[soul] -= set(update.gone)
        return waits

    def villagers(self) -> set[str]:
        """Whoever was seen on the move, and is no player."""
        rows = (row for _, text, _ in self.updates for row in _read_update(text[2:])[1].motions)
        return {row[0] for row in rows if len(row) > 5 and not row[0].startswith("player_")}


class _Update(msgspec.Struct):
    motions: list[tuple[Any, ...]]
    gone: tuple[str, ...] = ()


_read_update = msgspec.json.Decoder(tuple[str, _Update]).decode


class Player:
    """Every player times its results. One that `watches` also keeps each update, to be read afterwards."""

    def __init__(self, token: str = "", watches: bool = False) -> None:
        self.token, self.watches, self.soul = token, watches, ""
        self.tally: Tally | None = None
        self.arrived = asyncio.Event()
        self._walk = ""
        self._waiting: dict[int, tuple[float, Tally | None]] = {}

    async def play(self, http: aiohttp.ClientSession, url: str) -> None:
        address = f"{url}/socket.io/?EIO=4&transport=websocket"
        async with http.ws_connect(address, compress=15) as link:  # as a stock client asks
            await link.receive()
            await link.send_str("40" + (f'{{"token":"{self.token}"}}' if self.token else ""))
            turning = asyncio.create_task(self._turn(link))
            try:
                async for message in link:
                    if message.data == "2":
                        await link.send_str("3")
                    elif self._hear(message.data):
                        await link.send_str('42["requestState"]')
            finally:
                turning.cancel()
        raise ConnectionError(f"The server hung up on {self.soul}.")

    async def _turn(self, link: aiohttp.ClientWebSocketResponse[Any]) -> None:
        await self.arrived.wait()
        due, number = time.perf_counter() + random.random() * TURN_SECONDS, 0
        while True:  # on time, whether or not the last was answered
            await asyncio.sleep(due - time.perf_counter())
            due, number, angle = due + TURN_SECONDS, number + 1, random.random() * math.tau
            direction = [round(math.cos(angle), 2), round(math.sin(angle), 2)]
            action = {"artifactId": self._walk, "args": {"direction": direction}}
            self._waiting[number] = time.perf_counter(), self.tally
            if self.tally:
                self.tally.asked += 1
            await link.send_str(f"42{number}{msgspec.json.encode(['performAction', action]).decode()}")

    def _hear(self, text: str) -> bool:
        """Says whether it is time to ask for the view."""
        now = time.perf_counter()
        if self.tally:
            self.tally.received += len(text)
        if text.startswith('42["gameStateUpdate"'):
            self.arrived.set()
            if self.watches and self.tally:
                self.tally.updates.append((self.soul, text, now))
        elif text.startswith("43"):
            self._time_result(text, now)
        elif text.startswith("44"):
            raise ConnectionError(text)
        elif text.startswith("42") and not self._walk:
            name, payload = msgspec.json.decode(text[2:])
            self.soul = payload if name == "assignSoulId" else self.soul
            self.token = payload if name == "resumeToken" else self.token
            self._walk = payload[0]["artifactId"] if name == "availableActions" else ""
            return bool(self._walk)
        return False

    def _time_result(self, text: str, now: float) -> None:
        sent, tally = self._waiting.pop(int(text[2 : text.index("[")]))
        if tally:
            [result] = msgspec.json.decode(text[text.index("[") :])
            tally.own.append(now - sent)
            if not result["success"]:
                tally.refusals.append(result["message"])
            elif result["motion"]:
                tally.sent[tuple(result["motion"])] = sent
