"""Four guests wish at once, over sockets: how long each waits, and how play answers meanwhile.

python -m bench.well_queue MODEL [--seconds N]

They wish as soon as the model is awake. The first to be answered asks again at once, and must go last.
"""

import asyncio
import time
from argparse import ArgumentParser
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

import socketio

from game.host.hosting import host
from game.host.options import Options

WISHES = (
    "a potion that heals everyone around me",
    "a drum that summons two ghosts",
    "a charm that makes me faster whenever I am hurt",
    "a wand that fills the air with fireworks",
)


@dataclass
class Wish:
    guest: int
    made: float
    began: float | None = None
    ended: float | None = None
    end: str = "not finished"


class Guest:
    def __init__(self, number: int, wishes: list[Wish]) -> None:
        self.number, self.master = number, ""
        self.actions: list[dict[str, Any]] = []
        self._wishes = wishes
        self.client = socketio.AsyncClient()
        self.client.on("*", self._hear)

    async def perform(self, slot: str, **args: Any) -> None:
        while not (found := [action for action in self.actions if action.get("slot") == slot]):
            await asyncio.sleep(0.02)
        result = await self.client.call("performAction", {"artifactId": found[0]["artifactId"], "args": args})
        if not result["success"]:
            raise SystemExit(result["message"])

    async def wish(self, *, has_offer: bool = False) -> None:
        self._wishes.append(Wish(self.number, time.monotonic()))
        if has_offer:
            await self.perform("offer", choice="forge another")
        else:
            await self.perform("wish", wish=WISHES[self.number])

    def _hear(self, event: str, data: Any = None) -> None:
        if event == "availableActions":
            self.actions = data
        elif event == "feed" and data["name"] == "master":
            self.master = data["data"]["state"]
        elif event == "feed" and data["name"] == "forge":
            wish, stage = (
                [each for each in self._wishes if each.guest == self.number][-1],
                data["data"]["stage"],
            )
            if stage != "waiting":
                wish.began = wish.began or time.monotonic()
            if stage in ("granted", "refused"):
                wish.ended, wish.end = time.monotonic(), stage


async def measure(url: str, deadline: float) -> None:
    wishes: list[Wish] = []
    guests, answers = [Guest(number, wishes) for number in range(len(WISHES))], []
    for guest in guests:
        await guest.client.connect(url, transports=["websocket"], wait_timeout=20)
    while guests[0].master in ("", "loading") and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    await asyncio.gather(*(guest.wish() for guest in guests))
    while time.monotonic() < deadline and not all(wish.ended for wish in wishes):
        await asyncio.sleep(0.2)
        asked = time.perf_counter()
        await guests[-1].perform("stick", direction=[0, 0])
        answers.append(1000 * (time.perf_counter() - asked))
        if len(wishes) == len(guests) and (first := next((wish for wish in wishes if wish.ended), None)):
            await guests[first.guest].wish(has_offer=first.end == "granted")
    for guest in guests:
        await guest.client.disconnect()
    print("guest  waited  forged in  result")
    for wish in sorted(wishes, key=lambda wish: wish.began or deadline):
        waited = f"{wish.began - wish.made:.0f} s" if wish.began else "-"
        forged = f"{wish.ended - wish.began:.0f} s" if wish.began and wish.ended else "-"
        print(f"{wish.guest + 1:5}  {waited:>6}  {forged:>9}  {wish.end}: {WISHES[wish.guest]}")
    if answers:
        print(
            f"{len(answers)} actions meanwhile: median {median(answers):.1f} ms, worst {max(answers):.0f} ms"
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--seconds", type=float, default=600, help="stop after so long, waking included")
    asked = parser.parse_args()
    deadline, stop = time.monotonic() + asked.seconds, Event()
    port: Future[int] = Future()
    with TemporaryDirectory() as folder:
        options = Options(Path(folder), seed=1, model=asked.model, port=0)
        serving = host(options, stop, lambda number, *_: port.set_result(number))
        thread = Thread(target=asyncio.run, args=(serving,))
        thread.start()
        try:
            asyncio.run(measure(f"http://127.0.0.1:{port.result(60)}", deadline))
        finally:
            stop.set()
            thread.join()


if __name__ == "__main__":
    main()
