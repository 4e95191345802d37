"""What bench.scale times things on. Each input is made by the game's own means, once, in a folder."""

import itertools
import json
import random
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.world_player import Player
from game.engine import limits
from game.host import paths
from game.host.options import Options
from game.host.realm import Realm
from game.master import world_file
from game.master.toolbox import GAME_API
from game.server.gate import HOST_KEY
from ttc_lib import ToolManager

SHIPPED = paths.ASSETS.parent / "initial_prompt.txt"
_QUALITIES = (
    "amber bitter crooked dusty eager frozen gilded hollow idle jolly knotted lucky mossy noisy "
    "oaken proud quiet rusty salty tiny"
)
_THINGS = (
    "acorn bell candle drum egg feather glove horn idol jar key lamp mask net orb pipe quill ring shell torch"
)
_OWNERS = "bears clouds dawn embers frogs ghosts hills ice jesters kings larks moons nettles owls"


def made(folder: Path, make: Callable[[Path, int], None], size: int) -> Path:
    """The input of this size, from an earlier run if there was one."""
    path = folder / f"{make.__name__}-{size}"
    done = path.with_suffix(".done")
    if not done.exists():
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir(parents=True)
        make(path, size)
        done.touch()
    return path


def played(folder: Path, minutes: int) -> None:
    """A world in which a scripted player has followed its goals. The host has that player's soul."""
    with Realm(Options(folder, seed=11, model="none")) as realm:
        player = Player(realm)
        player.play(until=minutes * 60)
        with realm.engine.upkeep():
            realm.world.players.put(HOST_KEY, player.me.id)
            for key in list(realm.world.requests):  # its wishes, which nothing has answered
                realm.world.requests.put(key, None)
    _index(folder)


def stocked(folder: Path, tools: int) -> None:
    """A world whose library has been topped up with tools like those that wishes leave, and indexed."""
    with Realm(Options(folder, seed=12, model="none")) as realm:
        for source, description in itertools.islice(_wished(realm), tools):
            realm.tools.add_tool(source, description, tags=["wished", "by Wanderer"], how="written")
    _index(folder)


def laden(folder: Path, artifacts: int) -> None:
    """A world whose host holds so many more artifacts, or as many as anyone can."""
    with Realm(Options(folder, seed=13, model="none")) as realm:
        soul, dice = realm.engine.join(HOST_KEY), random.Random(13)
        room = limits.HELD - len(realm.world.held(soul))
        powers = realm.tools.list_tools(["powers"])
        for name in itertools.islice(_names(), min(artifacts, room)):
            look = chr(dice.randrange(0x1F400, 0x1F43E))
            artifact = {"name": name.title(), "look": look, "tool": dice.choice(powers).name, "holder": soul}
            if not (outcome := realm.engine.execute("add_artifact", artifact)).success:
                raise RuntimeError(outcome.message)
    _index(folder)


def written(folder: Path, times: int) -> None:
    """A world file: the shipped one, and its building and furnishing again in other parts of the land."""
    commands, dice = world_file.read(SHIPPED), random.Random(14)
    again = [c for c in commands if c.args and c.name in ("paint", "place_things", "define_creature")]
    lines = [SHIPPED.read_text(encoding="utf-8")]
    for name in itertools.islice(_names(), len(commands) * (times - 1)):
        command = dice.choice(again)
        args = {key: value for key, value in (command.args or {}).items() if key != "place"}
        if "at" in args:
            x, y = dice.randint(100, 600), dice.randint(-300, 300)
            args["at"] = [[x + dx, y + dy] for dx, dy in args["at"]]
        if "name" in args:
            args["name"] = name.title()
        lines.append(f"EXECUTE TOOL name='{command.name}' args='{json.dumps(args, ensure_ascii=False)}'")
    (folder / "world.txt").write_text("\n".join(lines), encoding="utf-8")


def shelved(folder: Path, worlds: int) -> None:
    """A user's data folder, with so many saved worlds."""
    first = folder / "wishforge" / "worlds" / "World 1"
    with Realm(Options(first, seed=15, model="none")):
        pass
    for number in range(2, worlds + 1):
        shutil.copytree(first, first.with_name(f"World {number}"), copy_function=_linked)


def _index(world: Path) -> None:
    with ToolManager(world, api=GAME_API, index_dir=paths.search_index(world)) as tools:
        tools.search("anything")


def _linked(source: str, copy: str) -> None:
    Path(copy).hardlink_to(source)


def _names() -> list[str]:
    words = list(itertools.product(_QUALITIES.split(), _THINGS.split(), ("of", "for"), _OWNERS.split()))
    return [" ".join(each) for each in random.Random(10).sample(words, len(words))]


def _wished(realm: Realm) -> Iterator[tuple[str, str]]:
    """Each is one of the shipped powers, with other numbers, under another name."""
    powers, dice = realm.tools.list_tools(["powers"]), random.Random(12)
    for name in _names():
        power = dice.choice(powers)
        source = power.source.replace(f"def {power.name}(", f"def {name.replace(' ', '_')}(")
        source = re.sub(r"(?<=int = )\d+", lambda _: str(dice.randint(1, 9)), source)
        yield source, f"A {name}. {power.description}"
