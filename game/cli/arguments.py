"""What can be asked on the command line."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path

from game.host.options import Options
from game.protocol.sleep import LENGTHS

_MODELS = "none, builtin, builtin:REPO, builtin:FILE.gguf, ollama:NAME or openai:NAME"


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "wishforge", description="A tile world whose rules are written as you play."
    )
    commands = parser.add_subparsers(dest="command", title="commands")

    def command(name: str, does: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=does, parents=parents)

    world, themed = _world_options(themed=False), _world_options(themed=True)
    listening, printing = (argparse.ArgumentParser(add_help=False) for _ in range(2))
    listening.add_argument("--port", type=_within(int, 0, 65535), default=os.environ.get("PORT") or None)
    listening.add_argument("--fights", action="store_true", help="let players harm each other")
    listening.add_argument(
        "--lan", action="store_true", help="announce the world, and let in other machines that know the code"
    )
    printing.add_argument("--json", action="store_true", help="print one JSON value and nothing else")

    play = command("play", "open the window (the default)", themed, listening)
    play.add_argument("--join", metavar="HOST[:PORT]", help="join a world that is hosted elsewhere")
    play.add_argument("--kiosk", action="store_true", help="run unattended, for one visitor after another")
    play.add_argument("--size", type=_size, metavar="WxH")
    play.add_argument(
        "--screenshot", type=Path, metavar="FILE", help="enter the world, save a frame and exit"
    )
    command("serve", "host a world with no window", themed, listening)
    simulate = command(
        "simulate", "run a world as fast as it can go, and print its chronicle", world, printing
    )
    simulate.add_argument("--minutes", type=_within(float, 0, 10**6), required=True, metavar="M")
    simulate.add_argument(
        "--souls", type=_within(int, 0, 20_000), default=0, metavar="N", help="top up to N souls"
    )
    command("wish", "grant one wish", world, printing).add_argument("text", metavar="TEXT")
    check = command("check", "check a world file", printing)
    check.add_argument("file", type=Path, metavar="FILE")
    check.add_argument("--run", action="store_true", help="also make its world, in a scratch folder")
    tools = command("tools", "list a world's tools, or try one on the proving ground", world, printing)
    tools.add_argument("tool", nargs="?", metavar="NAME|FILE.py", help="the tool to show and try")
    tools.add_argument(
        "--find", default="", metavar="WORDS", help="list only the tools that suit these words"
    )
    tools.add_argument("--order", choices=("name", "newest", "used"), default="name")
    make = command("make", "have the Game Master make a world, or finish one", themed, printing)
    make.add_argument("--out", type=Path, metavar="DIR", help="also write it there as a world file")
    _add_sleep_options(command("sleep", "have the Game Master learn from a world's tools", world, printing))
    doctor = command("doctor", "say what works, and how to fix the rest", printing)
    doctor.add_argument("--model", help=_MODELS)
    doctor.add_argument("--quick", action="store_true", help="do not start the model")
    restore = command("restore", "take a world back to a backup")
    restore.add_argument(
        "--world", type=Path, metavar="DIR", help="its folder (default: the world last played)"
    )
    restore.add_argument("--backup", type=Path, metavar="FILE", help="default: the last good one")
    restore.add_argument("--list", action="store_true", help="only list its backups")
    delete = command("delete", "delete a world and its backups")
    delete.add_argument("--world", type=Path, metavar="DIR", required=True)
    for each in (restore, delete):
        each.add_argument("--yes", action="store_true", help="do not ask first")
    named = argv and (not argv[0].startswith("-") or argv[0] in ("-h", "--help"))
    return parser.parse_args(argv if named else ["play", *argv])


def _add_sleep_options(sleep: argparse.ArgumentParser) -> None:
    sleep.add_argument(
        "--minutes",
        type=_within(float, 0.01, 24 * 60),
        default=LENGTHS[1],
        metavar="M",
        help="learn for so long at most (default: %(default)s)",
    )
    sleep.add_argument("--lessons", type=_within(int, 1, 100_000), metavar="N", help="the size of the course")
    sleep.add_argument("--questions", type=_within(int, 1, 1000), metavar="N", help="the size of the exam")
    instead = sleep.add_mutually_exclusive_group()
    instead.add_argument("--plan", action="store_true", help="only say what it would take")
    instead.add_argument("--export", type=Path, metavar="FILE", help="only write the lessons, as chat JSONL")
    instead.add_argument("--back", action="store_true", help="go back to the model that it was before")


def _world_options(*, themed: bool) -> argparse.ArgumentParser:
    """Only a command that stays until the Game Master has made its world takes a theme."""
    world = argparse.ArgumentParser(add_help=False)
    world.add_argument(
        "--world", type=Path, metavar="DIR", help="its folder (default: the world last played)"
    )
    origin = world.add_mutually_exclusive_group()
    origin.add_argument("--prompt", type=Path, metavar="FILE", help="the world file for a new world")
    if themed:
        origin.add_argument(
            "--theme", metavar="TEXT", help="have the Game Master make a new world on this theme"
        )
    world.add_argument(
        "--seed", type=_within(int, 0, 2**31 - 1), metavar="N", help="the seed for a new world"
    )
    world.add_argument("--model", help=_MODELS)
    world.set_defaults(theme=None)
    return world


def options(asked: argparse.Namespace) -> Options:
    port, lan = getattr(asked, "port", None), getattr(asked, "lan", False)
    fights = getattr(asked, "fights", False)
    return Options(
        asked.world, asked.prompt, asked.seed, asked.model, port, lan, fights=fights, theme=asked.theme
    )


def _within(kind: Callable[[str], float], low: float, high: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"give a number from {low} to {high:,}")
        return value

    return number


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)[xX](\d+)", text)
    if not found or not all(320 <= int(side) <= 8192 for side in found.groups()):
        raise argparse.ArgumentTypeError("give a width and a height from 320 to 8192, such as 1280x720")
    return int(found[1]), int(found[2])
