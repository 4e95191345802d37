"""How a new world starts: from a world file, or bare, for the Game Master to make."""

import random

from game.engine.engine import Engine
from game.host import paths
from game.host.options import Options
from game.master import world_file
from game.master.creating.creator import begin
from game.master.genesis import run_world_file
from ttc_lib import ToolManager


def seed(options: Options) -> int:
    asked = options.seed
    if asked is None and options.prompt:
        asked = world_file.seed_of(options.prompt)
    return random.getrandbits(31) if asked is None else asked


def lay(options: Options, engine: Engine, tools: ToolManager) -> None:
    if options.theme is None:
        run_world_file(options.prompt or paths.FIRST_WORLD, engine, tools, paths.ASSETS / "tools")
    else:
        begin(options.theme, engine, tools, paths.ASSETS)
