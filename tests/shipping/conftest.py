"""The executable, as on a stranger's machine: in a read-only folder, with a new home and no Python.

As root on Linux, that machine is real: it has no network, and nothing but its home can be written.
"""

import ctypes
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from tests.playing import ROOT, until

DIST = Path(os.environ.get("WISHFORGE_DIST", ROOT / "dist"))
FOLDER, PROGRAM, LICENCES = {
    "win32": ("wishforge", "wishforge.exe", "licences"),
    "darwin": ("Wishforge.app", "Contents/MacOS/wishforge", "Contents/Resources/licences"),
}.get(sys.platform, ("wishforge", "wishforge", "licences"))
SEALED = sys.platform == "linux" and os.geteuid() == 0 and bool(shutil.which("ip"))
CLONE_NEWNET = 0x40000000
SEAL = """
mount --bind "$HOME" "$HOME" && mount --bind -o ro "$1" "$1" && mount -o remount,bind,ro / || exit
[ "$2" = /usr ] || mount -t tmpfs -o ro none "$2" || exit
[ "$3" = "$2" ] || mount -t tmpfs -o ro none "$3" || exit
shift 3; PATH= exec "$@"
"""


class Machine:
    def __init__(self, folder, home):
        self.folder, self.home, self.program = folder, home, folder / PROGRAM
        (home / "tmp").mkdir(parents=True)
        theirs = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "PYTHON", "HF_", "TTC_"))}
        homes = dict.fromkeys(("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home))
        scratch = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(home / "tmp"))
        self.settings = theirs | homes | scratch | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        if not SEALED:
            self.settings |= {"PATH": "", "HF_HUB_OFFLINE": "1", "OLLAMA_HOST": f"127.0.0.1:{spare_port()}"}

    def start(self, *arguments, **settings):
        seal = ["unshare", "--mount", "sh", "-c", SEAL, "sh", self.folder, sys.base_prefix, sys.prefix]
        return psutil.Popen(
            [*map(str, (*seal * SEALED, self.program, *arguments))],
            cwd=self.folder.parent,
            env=self.settings | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *arguments, **settings):
        game = self.start(*arguments, **settings)
        printed, errors = game.communicate(timeout=300)
        assert game.returncode == 0 and "Traceback" not in errors, printed + errors + self.log()
        return printed

    def processes(self):
        """Only this fixture starts programs from its copy."""
        running = psutil.process_iter(["exe"])
        return [each for each in running if Path(each.info["exe"] or "").is_relative_to(self.folder)]

    def log(self):
        return "".join(file.read_text(encoding="utf-8") for file in self.home.rglob("wishforge.log"))

    def stray_files(self):
        files = (file.relative_to(self.home) for file in self.home.rglob("*") if file.is_file())
        return [file for file in files if file.parent.name and not {"wishforge", "ttc_lib"} & {*file.parts}]


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def players(port):
    """How many are in the world on this port, or None while there is none."""
    with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5) as answer:
        return json.load(answer)["players"]


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    assert (DIST / FOLDER).exists(), "Build it first: pyinstaller build.spec"
    folder = tmp_path_factory.mktemp("build") / "My Games é" / FOLDER
    shutil.copytree(DIST / FOLDER, folder, symlinks=True)
    folders = [folder, *(each for each in folder.rglob("*") if each.is_dir())]
    for each in folders:
        each.chmod(0o555)
    yield folder
    for each in folders:
        each.chmod(0o755)
    shutil.rmtree(folder)


@pytest.fixture
def no_network():
    """This thread, and all that it starts, has a loopback of its own and nothing more."""
    if not SEALED:
        yield
        return
    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open("rb") as outside:
        assert libc.unshare(CLONE_NEWNET) == 0
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            yield
        finally:
            assert libc.setns(outside.fileno(), CLONE_NEWNET) == 0


@pytest.fixture
def machine(unpacked, tmp_path, no_network):
    """Whatever a test does, it must leave no process, and no file outside Wishforge's own folders."""
    machine = Machine(unpacked, tmp_path / "A user")
    yield machine
    try:
        until(lambda: not machine.processes(), seconds=30)
    finally:
        for process in machine.processes():
            process.kill()
    assert machine.stray_files() == []
