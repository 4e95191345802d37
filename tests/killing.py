"""Killing a hosted world at a random moment, and finding what it lost. bench/saves_kills.py runs it too."""

import itertools
import multiprocessing
import os
import random
import shutil
import signal
import socket
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import pytest
import socketio

from game import cli
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups, keeper
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.playing import Guest, until
from tests.saved_worlds import guest_of, released_world

FIRST_WISH = "a stone that pays me for my speed"
TOOLS = '''
def pass_bead(world: World, user: Entity, jar: Entity) -> str:
    """Move one bead to the jar, so that half of a use would show."""
    user["beads"] -= 1
    jar["beads"] += 1
    return str(jar["beads"])
---
def beg(world: World, user: Entity, words: str) -> str:
    """Wish for nothing in return."""
    world.request("wish", user, words)
    return "Asked."
---
def equip(world: World, soul: Entity) -> str:
    """Hand out the two."""
    world.define_stat("beads", whole=True)
    jar = world.spawn("Jar", "J", 0, 0, place=soul["place"])
    jar["beads"] = soul["beads"] = 0
    world.make_artifact("Bead", "B", "pass_bead", {"jar": jar["id"]}, holder=soul, reach="world", cooldown=0)
    world.make_artifact("Bowl", "B", "beg", holder=soul, reach="world", cooldown=0)
    return "Equipped."
'''


@dataclass
class Kill:
    moment: str
    behind: float = 0.0  # seconds from the first use that was answered but lost, to the kill
    told: int = 0  # wished artifacts that the player heard of in this life of the server
    faults: list = field(default_factory=list)


def equipped_world(scratch):
    """A played world, whose guest can count beads and wish without end."""
    folder = released_world(scratch)
    with Realm(Options(folder, model="none")) as realm:
        realm.master.wishes.cancel(soul := guest_of(folder)["soul"])
        for source in TOOLS.split("---"):
            realm.tools.add_tool(source)
        equipped = realm.engine.execute("equip", {"soul": soul})
        assert equipped.success, equipped.message
    return folder


@contextmanager
def generous_master():
    """Every wish is granted, each with a tool of its own."""
    numbers = itertools.count()

    def new_tool():
        return code(f"user['gold'] += user['speed'] + {next(numbers)} * 0", "")

    with pytest.MonkeyPatch.context() as patch, scripted_master(patch, ["give gold to me"], [new_tool]):
        yield


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def joined(port, token):
    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    until(listens, 90)
    return Guest(f"http://127.0.0.1:{port}", {"token": token})


def wish(guest, text):
    asked = guest.perform(guest.action(name="Bowl"), {"words": text})
    assert asked["success"], asked["message"]


class Killer:
    MOMENTS = (
        "just told",
        "playing",
        "closing",
        "playing",
        "migrating",
        "just told",
        "playing",
        "making",
        "playing",
        "opening",
    )

    def __init__(self, scratch, seed):
        self.scratch, self.random = scratch, random.Random(seed)
        self.folder = equipped_world(scratch / "played")
        self.guest, self.told = guest_of(self.folder), {FIRST_WISH}
        self._wishes = itertools.count()
        self._context = multiprocessing.get_context("forkserver")  # or imports would take most of the time
        self._context.set_forkserver_preload([__name__, "game.host.hosting", "openai"])

    def kill(self, moment):
        kill, folder, spare = Kill(moment), self.folder, self.scratch / "spare"
        shutil.rmtree(spare, ignore_errors=True)
        if moment in ("migrating", "making"):
            folder = released_world(spare) if moment == "migrating" else spare / "world"
        port, answered, locked = free_port(), {}, self._context.Event()
        server = self._context.Process(target=_serve, args=(folder, port, dict(os.environ), locked))
        server.start()
        try:
            if moment in ("playing", "just told", "closing"):
                killed_at = self._play_until_killed(server, port, kill, answered)
            else:
                assert locked.wait(90)
                time.sleep(self.random.uniform(0, 1.0 if moment == "making" else 0.3))
        finally:
            server.kill()
            server.join()
        if server.exitcode not in (0, -signal.SIGKILL):
            kill.faults.append(f"the server ended by itself, with {server.exitcode}")
        beads = self._inspect(folder, kill)
        if lost := [at for count, at in answered.items() if count > beads]:
            kill.behind = killed_at - min(lost)
        return kill

    def _play_until_killed(self, server, port, kill, answered):
        guest, killed_at = joined(port, self.guest["token"]), []

        def strike():
            if kill.moment == "closing":
                server.terminate()
                time.sleep(self.random.uniform(0, 0.3))
            server.kill()
            killed_at.append(time.monotonic())

        def counted(result):
            if result["success"]:
                answered[int(result["message"])] = time.monotonic()

        def send(action, args, then=None):
            guest.client.emit(
                "performAction", {"artifactId": action["artifactId"], "args": args}, callback=then
            )

        def granted():
            return {news["wish"] for news in guest.feed("forge") if news["stage"] == "granted"}

        def stones(actions):
            return [action for action in actions if action["look"].get("emoji") == "🧲"]

        bead, bowl, taken = guest.action(name="Bead"), guest.action(name="Bowl"), set()
        striker = threading.Timer(60 if kill.moment == "just told" else self.random.uniform(0.2, 3), strike)
        striker.start()
        with suppress(socketio.exceptions.SocketIOError):
            while not killed_at:
                send(bead, {}, counted)
                send(
                    bowl, {"words": f"a stone that pays me, number {next(self._wishes)}"}
                )  # unless one waits
                for stone in stones(guest.actions):
                    if stone.get("slot") == "offer" and stone["artifactId"] not in taken:
                        taken.add(stone["artifactId"])
                        send(stone, {"choice": "take it"})
                for _ in range(20):
                    time.sleep(0.003)
                    if kill.moment == "just told" and not killed_at and granted() - self.told:
                        striker.cancel()
                        strike()
        striker.join()
        until(lambda: not guest.client.connected)
        told = granted() | {
            stone["description"] for each in guest.heard["availableActions"] for stone in stones(each)
        }
        kill.told = len(told - self.told)
        self.told |= told
        return killed_at[0]

    def _inspect(self, folder, kill):
        """It opens a copy, so that the next server meets the folder as the kill left it."""
        shutil.rmtree(copy := self.scratch / "copy", ignore_errors=True)
        if folder.exists():
            shutil.copytree(folder, copy)
        for backup in backups.listed(copy)[:1]:
            backups.unpack(backup.path)
        with Realm(Options(copy, model="none"), backs_up=False) as realm:
            world = realm.world
            kill.faults += [
                f"{e.id} has no holder"
                for e in world.entities.values()
                if e.holder and e.holder not in world.entities
            ]
            if kill.moment == "making":
                kill.faults += ["no place"] * (not world.entities[realm.engine.join("new")].place)
                return 0
            soul, gifts = self.guest["soul"], {request.answer for request in world.requests.values()}
            wished = [e for e in world.entities.values() if e.binding and e.binding.proof]
            owned = [e.description for e in wished if world.bearer(e).id in (soul, *gifts)]
            if kill.moment == "migrating":
                kill.faults += ["the Lodestone is gone"] * (FIRST_WISH not in owned)
                return 0
            kill.faults += [f"lost: {text}" for text in self.told - set(owned)]
            kill.faults += ["a wish was granted twice"] * (len(owned) != len(set(owned)))
            beads = world.named("Jar")[0].stats["beads"]
            kill.faults += ["half a use was saved"] * (world.entities[soul].stats["beads"] != -beads)
            return beads


def _serve(folder, port, environment, about_to_open):
    os.environ.update(environment)
    keeper.BACK_UP_EVERY = 0.5  # so that kills fall on backups too
    with (folder.parent.parent / "server.log").open("a") as sys.stdout:
        sys.stderr = sys.stdout
        about_to_open.set()
        sys.exit(cli.main(["serve", "--world", str(folder), "--port", str(port), "--model", MODEL]))
