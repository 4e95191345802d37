"""Times each feature through each interface, at its usual size and at ten times that or more.

    python -m bench.scale [--inputs DIR] [start hours tools file bag worlds]

Each figure is from one run, in milliseconds: the wait, and in brackets the CPU time of every process.
Making the inputs takes longer than timing them. With `--inputs` they are kept there for the next run.
"""

import argparse
import importlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from bench import scale_inputs, scale_window
from bench.scale_watch import Watch
from game.cli.simulate import live
from game.host import paths
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups, sweeping

WISH = "a whistle that makes the one I point at stumble"
_MAIN = Path(__file__).parents[1] / "main.py"


def start(watch: Watch, world: Path) -> None:
    """Each command with next to nothing to do."""
    own, spare = ["--world", world, "--model", "none"], paths.worlds().with_name("spare")
    _command(watch, "--help", "--help")
    _command(watch, "check", "check", scale_inputs.SHIPPED)
    _command(watch, "doctor --quick", "doctor", "--quick", "--model", "none", may_fail=True)
    _command(watch, "tools, of a new world", "tools")
    _command(watch, "tools NAME", "tools", "heal", *own)
    _command(watch, "simulate", "simulate", "--minutes", "0", *own)
    _command(watch, "make, refused for want of a model", "make", "--theme", "a reef", *own[2:], may_fail=True)
    _command(watch, "sleep, refused for want of a model", "sleep", *own, may_fail=True)
    _command(watch, "play --screenshot", "play", "--screenshot", spare.with_suffix(".png"), "--port", 0, *own)
    _command(watch, "restore --list", "restore", "--list", "--world", world)
    shutil.copytree(world, spare)
    _command(watch, "delete", "delete", "--yes", "--world", spare)
    with ExitStack() as serving:
        with watch("command", "serve, until it listens"):
            command = _line("serve", "--port", 0, *own)
            server = serving.enter_context(subprocess.Popen(command, stdout=-1, stderr=subprocess.DEVNULL))
            assert server.stdout and server.stdout.readline()
        server.terminate()


def hours(watch: Watch, world: Path) -> None:
    with _opened(watch, world) as realm:
        with watch("library", "live a minute"):
            live(realm, 60)
        with watch("library", "save"):
            realm.save().result()
        with watch("library", "back up"):
            realm.keeper.export(backups.kept(world, "bench")).result()
    _command(watch, "restore", "restore", "--yes", "--world", world)
    with _joined(watch, world) as host:
        for name in ("chronicle", "folk", "places", "words", "exportChronicle"):
            _ask(watch, host, name)
        _ask(watch, host, "report", soul=host.soul)
    scale_window.history(watch, world)


def tools(watch: Watch, world: Path) -> None:
    own = "--world", world, "--model", "none"
    with _opened(watch, world) as realm:
        with watch("library", "the first search"):
            realm.tools.get_available_tools(WISH)
        with watch("library", "another search"):
            realm.tools.get_available_tools("something to keep the rain off")
        wished = {tool.name for tool in realm.tools.list_tools(["wished"])}
        with watch("library", "the sweep, on its worker"):
            sweep = sweeping.Sweep(realm, wished, 0)
            realm.keeper.in_turn(lambda: None).result()
        with watch("library", "the sweep, on the world's thread"):
            sweep.unneeded()
    _command(watch, "tools", "tools", *own)
    _command(watch, "tools --json --find", "tools", "--json", "--find", "heal", *own)
    _command(watch, "tools, of a misspelt name", "tools", "haeling_wand", *own, may_fail=True)
    scale_window.codex(watch, world)
    with _joined(watch, world) as host:
        _ask(watch, host, "codex")
        _ask(watch, host, "codex", find="bell", order="used")
        _ask(watch, host, "tool", tool="heal")
        _ask(watch, host, "words")
        with watch("socket", "a wish, until its offers"):
            assert host.perform(host.action(slot="wish"), {"wish": WISH})["success"]
            host.action(slot="offer")
    _command(watch, "wish", "wish", WISH, *own)
    shutil.rmtree(paths.search_index(world))
    _command(watch, "wish, with no index, as after a kill", "wish", WISH, *own)


def file(watch: Watch, folder: Path) -> None:
    _command(watch, "check", "check", folder / "world.txt")
    _command(watch, "check --run, which makes it", "check", "--run", folder / "world.txt")


def bag(watch: Watch, world: Path) -> None:
    with _joined(watch, world) as host:
        _ask(watch, host, "words")
        with watch("socket", "50 steps"):
            for turn in range(50):
                assert host.perform(host.action(slot="stick"), {"direction": [turn % 3 - 1, 0]})["success"]
    scale_window.bag(watch, world)


def worlds(watch: Watch, data: Path) -> None:
    usual, os.environ["XDG_DATA_HOME"] = os.environ["XDG_DATA_HOME"], str(data)
    scale_window.title(watch)
    _command(watch, "restore --list, of the latest", "restore", "--list")
    os.environ["XDG_DATA_HOME"] = usual


class Case(NamedTuple):
    time: Callable[[Watch, Path], None]
    make: Callable[[Path, int], None]
    sizes: dict[str, int]


CASES = [
    Case(start, scale_inputs.stocked, {"a new world": 0}),
    Case(hours, scale_inputs.played, {"20 minutes": 20, "200 minutes": 200}),
    Case(tools, scale_inputs.stocked, {"as shipped": 0, "10,000 more": 10_000}),
    Case(file, scale_inputs.written, {"as shipped": 1, "ten times": 10}),
    Case(bag, scale_inputs.laden, {"10 more": 10, "full": 256}),
    Case(worlds, scale_inputs.shelved, {"10": 10, "100": 100}),
]


@contextmanager
def _opened(watch: Watch, world: Path) -> Iterator[Realm]:
    with ExitStack() as held:
        with watch("library", "open"):
            realm = held.enter_context(Realm(Options(world, model="none")))
        yield realm
        with watch("library", "close, with its backup"):
            held.close()


@contextmanager
def _joined(watch: Watch, world: Path) -> Iterator[Any]:
    playing = importlib.import_module("tests.playing")  # the tests keep the stock client, and no types
    with playing.hosting(world) as hosted:
        with watch("socket", "join, until its view and actions"):
            host = hosted.join(hosted.host_token)
        yield host


def _ask(watch: Watch, guest: Any, name: str, **args: str) -> None:
    with watch("socket", ", ".join([name, *args])):
        answer = guest.command(name, **args)
    assert answer["success"], answer


def _line(*arguments: object) -> list[str]:
    return [sys.executable, str(_MAIN), *map(str, arguments)]


def _command(watch: Watch, what: str, *arguments: object, may_fail: bool = False) -> None:
    with watch("command", what):
        done = subprocess.run(_line(*arguments), capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode in (0, may_fail) and "Traceback" not in done.stderr, done.stderr


@contextmanager
def _copied(original: Path) -> Iterator[Path]:
    """Each run has a fresh copy, under one name, with the search index that was made for the original."""
    copy = original.with_name("in use")
    pairs = (original, copy), (paths.search_index(original), paths.search_index(copy))
    try:
        for source, target in pairs:
            if source.exists():
                shutil.copytree(source, target)
        yield copy
    finally:
        for _, target in pairs:
            shutil.rmtree(target, ignore_errors=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--inputs", type=Path, metavar="DIR")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch, ExitStack() as afterwards:
        os.environ |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), scratch)
        os.environ |= dict.fromkeys(("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"), "dummy")
        for case in (case for case in CASES if case.time.__name__ in asked.cases or not asked.cases):
            watch = Watch()
            for size in case.sizes.values():
                original = scale_inputs.made(asked.inputs or Path(scratch), case.make, size)
                if not asked.inputs:
                    afterwards.callback(shutil.rmtree, paths.search_index(original), ignore_errors=True)
                with _copied(original) as copy:
                    case.time(watch, copy)
            print(watch.table(case.time.__name__, list(case.sizes)), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
