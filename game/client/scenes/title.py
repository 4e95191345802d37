"""The title screen: continue, a new world, saved worlds, overseeing, join and settings."""

import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

from pygame import FRect

from game.client.art.backdrop import backdrop, emblem
from game.client.art.colors import CREAM, GOLD
from game.client.canvas import Canvas, box
from game.client.launcher import LaunchError, Ticket
from game.client.sheets.gui import Dialog
from game.client.sheets.menu import ROW, Menu, Option, option_face
from game.client.sheets.preferences import Preferences
from game.client.sheets.typing import Typing
from game.client.shell import Scene, Shell


class Enter(Protocol):
    def __call__(self, get_ticket: Callable[[], Ticket], oversee: bool = False) -> None: ...


def draw_banner(canvas: Canvas) -> float:
    """The backdrop and the game's name. Returns how far down they reach."""
    canvas.screen.blit(backdrop(canvas.screen.size, canvas.scale))
    x, y = canvas.area.centerx, canvas.area.centery - 276
    picture = canvas.put(emblem(canvas.px(132)), midtop=(x, y))
    name = canvas.text("Wishforge", 68, GOLD, outline=True, midtop=(x, picture.bottom - 8))
    motto = "Make a wish, and watch it become a rule of the world."
    return canvas.text(motto, 18, CREAM, face="regular", midtop=(x, name.bottom)).bottom


class _Choices(Dialog):
    """The title's buttons: one large, and the rest in pairs below it."""

    def __init__(self, shell: Shell, options: list[Option]) -> None:
        super().__init__(shell.gui)
        self._options = options

    def build(self, canvas: Canvas) -> None:
        first = box(470, 72, midtop=(canvas.area.centerx, canvas.area.centery - 4))
        rects = [first]
        for index in range(len(self._options) - 1):
            row, column = divmod(index, 2)
            width = first.width if index == len(self._options) - 2 and not column else 230
            rects.append(FRect(first.left + column * 240, first.bottom + 12 + row * (ROW + 10), width, ROW))
        for option, rect in zip(self._options, rects, strict=True):
            face = option_face(canvas, option, rect.width - 24)
            self.add_button(canvas, f"option/{option.label}", rect, option.choose, face, option.bright)


class Title(Scene):
    calm = True

    def __init__(self, shell: Shell, enter: Enter) -> None:
        self._shell, self._enter = shell, enter
        launcher = shell.launcher
        self._worlds = launcher.worlds()
        options = [Option("New world", partial(enter, launcher.create), bright=not self._worlds)]
        if self._worlds:
            options.insert(
                0, Option("Continue", partial(self._host, None), self._worlds[0].name, bright=True)
            )
            options.append(Option("Saved worlds", self._list_worlds))
        options += [
            Option("Oversee", partial(enter, partial(launcher.host, None), oversee=True)),
            Option("Join a world", self._join),
            Option(
                "Settings", lambda: shell.open(Preferences(shell.gui, shell.settings, shell.save_settings))
            ),
            Option("Quit", shell.quit),
        ]
        self._choices = _Choices(shell, options)

    def draw(self, canvas: Canvas) -> None:
        if self._shell.sheets:
            canvas.screen.blit(backdrop(canvas.screen.size, canvas.scale))
        else:
            draw_banner(canvas)
            self._choices.draw(canvas)

    def _host(self, name: str | None) -> None:
        self._enter(partial(self._shell.launcher.host, name))

    def _list_worlds(self) -> None:
        options = [
            Option(
                world.name,
                partial(self._host, world.name),
                time.strftime("Played %d %B %Y, %H:%M", time.localtime(world.played)),
            )
            for world in self._worlds
        ]
        self._shell.open(Menu(self._shell.gui, "Saved worlds", options))

    def _join(self) -> None:
        shell = self._shell

        def join(address: str) -> None:
            self._enter(partial(shell.launcher.join, address))

        typing = Typing(shell.gui, "The world's address, as host or host:port", join, verb="Join")
        try:
            found = [Option(address, partial(join, address)) for address in shell.launcher.discover()]
        except LaunchError:
            found = []
        other = Option("Type an address…", partial(shell.open, typing))
        shell.open(Menu(shell.gui, "Join a world", [*found, other]) if found else typing)
