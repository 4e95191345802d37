"""A hosted world, and guests that speak to it as any stock Socket.IO client would."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import socketio

from game.host.hosting import host
from game.host.options import Options

ROOT = Path(__file__).parents[1]
MOONBASE = ROOT / "tests" / "server" / "moonbase" / "moonbase.txt"


def wishforge(*arguments, check=True, **settings):
    """Run the command line, and return the finished process."""
    command = [sys.executable, ROOT / "main.py", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | settings)
    assert done.returncode == 0 or not check, done.stderr
    return done


def until(look, seconds=20):
    """Wait until `look()` is true, and return it. What it looks up may not have arrived yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(LookupError):
            if seen := look():
                return seen
        time.sleep(0.01)
    seen = look()
    assert seen, "it never happened"
    return seen


def _hear_events_in_order(eio):
    """The stock client starts a thread for each message, so an older view could overwrite a newer."""
    trigger = eio._trigger_event

    def in_order(event, *given, run_async=False, **options):
        is_event = event == "message" and given[0][:1] == "2"
        return trigger(event, *given, run_async=run_async and not is_event, **options)

    eio._trigger_event = in_order


class Guest:
    def __init__(self, url, auth=None, headers=None):
        self.heard = defaultdict(list)
        self.entities, self.rows, self.events = {}, {}, []
        self.client = socketio.Client(reconnection=False)
        self.client.on("*", self._hear)
        _hear_events_in_order(self.client.eio)
        self.client.connect(url, headers or {}, auth, transports=["websocket"], wait_timeout=20)
        until(lambda: all(self.heard[name] for name in ("availableActions", "assignSoulId", "resumeToken")))
        self.soul, self.token = self.heard["assignSoulId"][0], self.heard["resumeToken"][0]
        self.client.emit("requestState")
        until(lambda: self.soul in self.entities)

    @property
    def actions(self):
        return self.heard["availableActions"][-1]

    @property
    def stats(self):
        return self.entities[self.soul]["stats"]

    def action(self, **fields):
        return until(lambda: next((a for a in self.actions if fields.items() <= a.items()), None))

    def feed(self, name):
        return [message["data"] for message in self.heard["feed"] if message["name"] == name]

    def perform(self, action, args=None, **more):
        return self.client.call(
            "performAction", {"artifactId": action["artifactId"], "args": args or {}} | more
        )

    def command(self, name, **args):
        return self.client.call("command", {"name": name, "args": args})

    def _hear(self, event, data=None):
        self.heard[event].append(data)
        if event == "gameStateUpdate":
            if data.get("full"):
                self.entities, self.rows = {}, {}
            self.rows |= {row[0]: row for row in data["motions"]}
            self.events += data.get("events", [])
            self.entities |= {entity["id"]: entity for entity in data.get("entities", [])}
            for gone in data.get("gone", []):
                self.entities.pop(gone, None)


@dataclass
class Hosted:
    url: str
    host_token: str
    code: str
    guests: list = field(default_factory=list)

    @property
    def port(self):
        return urlsplit(self.url).port

    def health(self):
        with urlopen(f"{self.url}/health") as answer:
            return json.load(answer)

    def join(self, token=None, **options):
        self.guests.append(Guest(self.url, {"token": token} if token else None, **options))
        return self.guests[-1]


@contextmanager
def hosting(folder, model="none", prompt=None, port=0):
    ready, stop = Future(), threading.Event()

    def serve():
        try:
            asyncio.run(
                host(Options(folder, prompt, model=model, port=port), stop, lambda *at: ready.set_result(at))
            )
        except Exception as error:
            ready.set_exception(error)

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        bound, token, code = ready.result(60)
        hosted = Hosted(f"http://127.0.0.1:{bound}", token, code)
        yield hosted
    finally:
        stop.set()
        thread.join()
    for guest in hosted.guests:
        guest.client.disconnect()
