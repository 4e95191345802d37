"""The menu of the playing screen."""

from collections.abc import Callable
from functools import partial

from game.client.addon import MenuEntry
from game.client.friends import warn_before_closing
from game.client.sheets.pictured_menu import PicturedMenu
from game.client.sheets.preferences import Preferences
from game.client.sheets.taking_over import choose_villager
from game.client.shell import Shell
from game.client.visit import Visit


def play_menu(shell: Shell, visit: Visit, first: list[MenuEntry], leave: Callable[[], None]) -> PicturedMenu:
    """`first` come before the ways out, which a kiosk's visitor has fewer of."""
    if shell.kiosk:
        last = [
            MenuEntry("👋", "I'm done", shell.kiosk.end_visit),
            MenuEntry("🔒", "Operator", shell.kiosk.call_operator),
        ]
    else:
        last = [
            MenuEntry("🎭", "Play as a villager", partial(choose_villager, shell, visit)),
            MenuEntry("⚙️", "Settings", lambda: shell.open(Preferences(shell))),
            MenuEntry("🚪", "Leave this world", partial(warn_before_closing, shell, visit, leave)),
            MenuEntry("🌙", "Quit", partial(warn_before_closing, shell, visit, shell.quit)),
        ]
    shown = [entry for entry in first + last if visit.host or not entry.host]
    return PicturedMenu("The world goes on meanwhile.", shown)
