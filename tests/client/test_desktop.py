"""`python main.py` in a real window, under Xvfb, driven from outside by xdotool."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.client.connection import Connection
from game.client.launcher import Ticket
from game.client.visit import Visit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
    ),
]
ROOT = Path(__file__).parents[2]


@pytest.fixture
def desktop():
    """The environment of a display of its own, on which the mouse acts as a finger."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        yield os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_MOUSE_TOUCH_EVENTS": "1"}
        xvfb.terminate()


def until(condition, attempt=lambda: None):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        attempt()
        time.sleep(0.2)


def test_a_new_world_is_made_walked_in_and_left_in_a_real_window(desktop):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def xdotool(commands):
        subprocess.run(["xdotool", *commands.split()], env=desktop, check=True)

    def hosted():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def hosts_soul():
        while not link.inbox.empty():
            onlooker.hear(link.inbox.get())
        view = onlooker.view
        view.advance(1)
        return next(
            (each for each in view.figures.values() if each.entity.player and each is not view.me), None
        )

    command = [sys.executable, "main.py", "--model", "none", "--size", "1280x720"]
    game = subprocess.Popen(command, cwd=ROOT, env=desktop | {"PORT": str(port)}, stdout=subprocess.PIPE)
    try:
        taps = ("985 300", "640 345", "800 590")  # New world, Emberwick, Play
        until(hosted, lambda: xdotool(" ".join(f"mousemove {at} click 1 sleep 0.4" for at in taps)))
        link = Connection(Ticket(f"http://127.0.0.1:{port}", "", lambda token: None))
        onlooker = Visit(link.send)
        until(hosts_soul)
        x = hosts_soul().x
        until(
            lambda: hosts_soul().x < x - 1,
            lambda: xdotool("mousemove 40 632 mousedown 1 sleep 0.3 mouseup 1"),
        )
        y = hosts_soul().y
        until(lambda: hosts_soul().y < y - 1, lambda: xdotool("keydown w sleep 0.3 keyup w"))
        game.terminate()
        assert game.communicate(timeout=30)[0] == b""
        assert game.returncode == 0
        link.close()
    finally:
        game.kill()
        game.wait()
