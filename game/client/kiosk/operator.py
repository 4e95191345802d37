"""The menu behind the PIN."""

import time
from functools import partial
from typing import TYPE_CHECKING

from game.client.addon import MenuEntry
from game.client.kiosk.pins import choose_pin
from game.client.scenes.play import Play
from game.client.sheets.keypad import CODE_LENGTH, Keypad
from game.client.sheets.master.home import about_master
from game.client.sheets.menu import Menu, Option
from game.client.sheets.pictured_menu import PicturedMenu
from game.client.sheets.preferences import Preferences
from game.client.shell import Shell

if TYPE_CHECKING:
    from game.client.kiosk.kiosk import Kiosk


def open_operators_menu(shell: Shell, kiosk: "Kiosk") -> None:
    where = "Its host finds it under Friends, Add a kiosk. A world that is served prints it."
    code = Keypad("The kiosk code", "It is not the friends' code.", kiosk.give_code, CODE_LENGTH, note=where)
    enter_code = MenuEntry("🔢", "Enter the kiosk code", partial(shell.open, code))
    role = MenuEntry("👑", "Go in as the host", kiosk.enter_as_host)
    if isinstance(play := shell.scene, Play) and play.visit.host:
        role = MenuEntry("🔮", "The Game Master", partial(about_master, shell, play.visit))
    hosting = [
        role,
        MenuEntry("🧹", "Restore the clean world", partial(_ask_to_restore, shell, kiosk)),
        MenuEntry("📸", "Keep this as the clean world", partial(_ask_to_keep, shell, kiosk)),
    ]
    entries = [
        *([enter_code] if kiosk.address else hosting),
        MenuEntry("⚙️", "Settings", lambda: shell.open(Preferences(shell))),
        MenuEntry("🔑", "Change the PIN", partial(choose_pin, shell, kiosk.lock, lambda: None)),
        MenuEntry("🚪", "Leave the kiosk", kiosk.close),
        MenuEntry("🌙", "Quit", shell.quit),
    ]
    menu = PicturedMenu("For the operator. It locks again as it closes.", entries)
    if kiosk.trouble:
        options = [Option(enter_code.label, enter_code.choose, bright=True)] * kiosk.needs_code
        options.append(Option("To the operator's menu", partial(shell.open, menu), bright=not options))
        shell.open(Menu(shell.gui, "The world is out of reach", options, kiosk.trouble))
    else:
        shell.open(menu)


def _ask_to_restore(shell: Shell, kiosk: "Kiosk") -> None:
    if (since := shell.launcher.clean_since()) is None:
        shell.tell("There is no clean world yet", "One is kept once the world has opened.")
        return
    note = (
        f"The world goes back to how it was on {time.strftime('%d %B %Y at %H:%M', time.localtime(since))}. "
        "Later visitors, and all that they wished for, leave it. Its present files are kept aside."
    )
    shell.confirm("Restore the clean world?", note, stay="Not now", go="Restore it", then=kiosk.restore_clean)


def _ask_to_keep(shell: Shell, kiosk: "Kiosk") -> None:
    note = (
        "From now on, Restore leads back to the world as it is today. The earlier clean world is forgotten."
    )
    shell.confirm(
        "Keep this as the clean world?", note, stay="Not now", go="Keep it", then=kiosk.keep_as_clean
    )
