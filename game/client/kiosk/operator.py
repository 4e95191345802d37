"""The menu behind the PIN."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.client.addon import MenuEntry
from game.client.kiosk.pins import choose_pin
from game.client.scenes.play import Play
from game.client.sheets.keypad import Keypad
from game.client.sheets.master.home import about_master
from game.client.sheets.menu import Menu, Option
from game.client.sheets.pause import Pause
from game.client.sheets.preferences import Preferences
from game.client.shell import Shell
from game.protocol.friends import CODE_DIGITS

if TYPE_CHECKING:
    from game.client.kiosk.kiosk import Kiosk


def open_operators_menu(shell: Shell, kiosk: "Kiosk") -> None:
    code = Keypad(
        "The world's code", "Its host has it.", kiosk.give_code, range(CODE_DIGITS, CODE_DIGITS + 1)
    )
    joined = [MenuEntry("🔢", "Enter the world's code", partial(shell.open, code))]
    role = MenuEntry("👑", "Go in as the host", kiosk.enter_as_host)
    if isinstance(play := shell.scene, Play) and play.visit.host:
        role = MenuEntry("🔮", "The Game Master", partial(about_master, shell, play.visit))
    hosting = [
        role,
        MenuEntry("🧹", "Restore the clean world", partial(_ask_to_restore, shell, kiosk)),
        MenuEntry("📸", "Keep this as the clean world", partial(_ask_to_keep, shell, kiosk)),
    ]
    entries = [
        *(joined if kiosk.address else hosting),
        MenuEntry("⚙️", "Settings", lambda: shell.open(Preferences(shell))),
        MenuEntry("🔑", "Change the PIN", partial(choose_pin, shell, kiosk.lock, lambda: None)),
        MenuEntry("🚪", "Leave the kiosk", kiosk.close),
        MenuEntry("🌙", "Quit", shell.quit),
    ]
    if kiosk.trouble:
        on = Option(
            "To the operator's menu", lambda: shell.open(Pause("For the operator.", entries)), bright=True
        )
        shell.open(Menu(shell.gui, "The world is out of reach", [on], kiosk.trouble))
    else:
        shell.open(Pause("For the operator. It locks again as it closes.", entries))


def _ask_to_restore(shell: Shell, kiosk: "Kiosk") -> None:
    if (since := shell.launcher.clean_since()) is None:
        shell.open(
            Menu(shell.gui, "There is no clean world yet", [], "One is kept once the world has opened.")
        )
        return
    note = (
        f"The world goes back to how it was on {time.strftime('%d %B %Y at %H:%M', time.localtime(since))}. "
        "Later visitors, and all that they wished for, leave it. Its present files are kept aside."
    )
    _confirm(shell, "Restore the clean world?", note, "Restore it", kiosk.restore_clean)


def _ask_to_keep(shell: Shell, kiosk: "Kiosk") -> None:
    note = (
        "From now on, Restore leads back to the world as it is today. The earlier clean world is forgotten."
    )
    _confirm(shell, "Keep this as the clean world?", note, "Keep it", kiosk.keep_as_clean)


def _confirm(shell: Shell, title: str, note: str, verb: str, then: Callable[[], None]) -> None:
    shell.open(
        Menu(shell.gui, title, [Option("Not now", lambda: None, bright=True), Option(verb, then)], note)
    )
