"""`play`: the window."""

import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from game.cli import messenger
from game.cli.arguments import options
from game.client.settings import load_settings
from game.host import paths
from game.host.launching.launcher import LocalLauncher

_SETTINGS = "window.json"


def run(asked: Namespace) -> None:
    settings = load_settings(paths.settings(_SETTINGS))
    if asked.screenshot or not (asked.kiosk or settings.kiosk):
        # SDL would make it a request to close, which is ignored once the settings have started a kiosk.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with messenger.standing_by(box=not asked.screenshot):
            _open_window(asked, False, lambda: None)
        return
    from game.cli.supervising import supervise

    if asked.join is None and settings.kiosk and not _names_a_world(asked):
        asked.join = settings.kiosk_address or None
    if _names_a_world(asked):  # or --seed, --prompt and --theme would make another at each new start
        asked.world = options(asked).folder()
    supervise(partial(_open_window, asked, True))


def _open_window(asked: Namespace, kiosk: bool, pulse: Callable[[], None]) -> None:
    from game.client import window

    launcher = LocalLauncher(options(asked))
    try:
        window.run(
            launcher,
            assets=paths.ASSETS,
            settings_file=paths.settings(_SETTINGS),
            size=asked.size,
            join=asked.join,
            enter=_names_a_world(asked),
            screenshot=asked.screenshot,
            kiosk=kiosk,
            pulse=pulse,
        )
    finally:
        launcher.stop()


def _names_a_world(asked: Namespace) -> bool:
    return any(given is not None for given in (asked.world, asked.prompt, asked.seed, asked.theme))
