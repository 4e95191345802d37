"""`play`: the window."""

from argparse import Namespace

from game.cli.arguments import options
from game.client import window
from game.host import paths
from game.host.launcher import LocalLauncher


def run(asked: Namespace) -> None:
    launcher = LocalLauncher(options(asked))
    try:
        window.run(
            launcher,
            assets=paths.ASSETS,
            settings_file=paths.settings("window.json"),
            size=asked.size,
            join=asked.join,
            enter=any(given is not None for given in (asked.world, asked.prompt, asked.seed, asked.theme)),
            screenshot=asked.screenshot,
        )
    finally:
        launcher.stop()
