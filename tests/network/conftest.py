"""Two machines on a network of their own: network namespaces that are joined to each other and nothing else.

Only processes inside them are allowed to announce, browse or listen beyond loopback.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from game.host.lan.network import LOOPBACK_ONLY
from tests.playing import MOONBASE, ROOT, until


def ip(*words):
    subprocess.run(["ip", *words], check=True)


def tell(process, line):
    print(line, file=process.stdin, flush=True)
    return process.stdout.readline()


class Machine:
    def __init__(self, home, cleanup):
        self.home, self.name, self._cleanup = home, f"wishforge-{secrets.token_hex(4)}", cleanup
        home.mkdir()
        ip("netns", "add", self.name)
        cleanup.callback(ip, "netns", "delete", self.name)
        ip("-n", self.name, "link", "set", "lo", "up")

    def move_to(self, address):
        ip("-n", self.name, "address", "flush", "dev", self.home.name)
        ip("-n", self.name, "address", "add", f"{address}/24", "dev", self.home.name)
        ip("-n", self.name, "link", "set", self.home.name, "up")

    def start(self, *arguments):
        own = {f"XDG_{kind}_HOME": str(self.home / kind) for kind in ("DATA", "CONFIG", "STATE")}
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HF_HUB_OFFLINE": "1"}
        process = subprocess.Popen(
            ["ip", "netns", "exec", self.name, sys.executable, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=ROOT,
            env=os.environ | own | unseen | {LOOPBACK_ONLY: "0"},
        )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def serve(self, *more):
        world = "--world", self.home / "Moon", "--prompt", MOONBASE, "--model", "none"
        server = self.start("main.py", "serve", *world, *more)
        return server, "".join(server.stdout.readline() for _ in range(3))

    def window(self):
        return Window(self.start("-m", "tests.network.puppet", self.home, MOONBASE))


class Window:
    def __init__(self, process):
        self._process = process

    def __call__(self, expression):
        answer = json.loads(tell(self._process, expression))
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def tap(self, *zones):
        self(f"player.tap(*{zones!r})")

    def until(self, expression, seconds=30):
        return until(lambda: self(expression), seconds)

    def until_playing(self):
        self.until("type(player.play).__name__ == 'Play' and player.visit.online")
        return self("player.visit.view.soul_id")


class Lan:
    def __init__(self, folder, cleanup):
        self.host, self.guest, between = (Machine(folder / n, cleanup) for n in ("host", "guest", "between"))
        self._cable = between.start(Path(__file__).with_name("cable.py"), "host", "guest")
        assert self._cable.stdout.readline() == "ready\n"
        for number, machine in enumerate((self.host, self.guest), 1):
            ip("-n", between.name, "link", "set", machine.home.name, "netns", machine.name)
            machine.move_to(f"10.77.0.{number}")

    def set(self, delay=0.0, host_is_heard=True, guest_is_heard=True):
        tell(self._cable, json.dumps([delay, host_is_heard, guest_is_heard]))


@pytest.fixture
def lan(tmp_path):
    if not (shutil.which("ip") and Path("/dev/net/tun").exists() and os.geteuid() == 0):
        pytest.skip("Network namespaces need Linux, iproute2 and root.")
    with ExitStack() as cleanup:
        yield Lan(tmp_path, cleanup)
