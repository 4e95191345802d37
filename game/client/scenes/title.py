"""The title screen: continue, a new world, saved worlds, joining, overseeing and settings."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

import pygame
from pygame import FRect

from game.client.art.colors import INK, LILAC, darker
from game.client.art.people import Pose
from game.client.art.shapes import BRIGHT, FRAME, PLAIN, shadow
from game.client.art.sprites import sprite
from game.client.canvas import Canvas, box
from game.client.controls.presses import Press
from game.client.launcher import Ticket
from game.client.sheets.joining import WorldList
from game.client.sheets.menu import Menu, Option
from game.client.sheets.preferences import Preferences
from game.client.sheets.rescuing import choose_to_delete
from game.client.sheets.themes import choose_new_world
from game.client.shell import Scene, Shell
from game.client.title.banner import draw_banner, draw_landscape
from game.client.title.layout import TitleLayout
from game.client.title.mirror import Mirror
from game.client.title.wardrobe import any_guise
from game.protocol.visitors import Guise

LIVELY_SECONDS = 30  # after the last touch; a title that nobody looks at comes to rest
_PIXELS_A_SECOND = 14_000_000  # what its motion may cost: 15 frames at 720p
_FIRST, _GAP = 92, 12


class Enter(Protocol):
    def __call__(self, get_ticket: Callable[[], Ticket], oversee: bool = False) -> None: ...


class _Choice(NamedTuple):
    emoji: str
    label: str
    choose: Callable[[], None]
    detail: str = ""


class Title(Scene):
    calm = True

    def __init__(self, shell: Shell, enter: Enter) -> None:
        self._shell, self._enter = shell, enter
        self._worlds = shell.launcher.worlds()
        self._guise = shell.settings.guise or any_guise()
        self._now, self._touched = 0.0, time.monotonic()
        self._choices = self._list_choices()

    def handle(self, event: pygame.Event, press: Press | None) -> bool:
        self._touched = time.monotonic()
        return False

    def update(self, seconds: float) -> None:
        shell, screen = self._shell, pygame.display.get_surface()
        awake = time.monotonic() - self._touched < LIVELY_SECONDS and not shell.settings.reduced_motion
        rate = min(15, _PIXELS_A_SECOND // math.prod(screen.size)) if screen else 0
        moving = awake and rate >= 6 and not (shell.sheets and shell.sheets[-1].calm)
        self._now += seconds * moving
        self.idle_rate = rate if moving else 3

    def draw(self, canvas: Canvas) -> None:
        if self._shell.sheets:
            draw_landscape(canvas)
            return
        layout = draw_banner(canvas, self._now)
        self._draw_choices(canvas, layout.buttons)
        self._draw_player(canvas, layout)

    def _list_choices(self) -> list[_Choice]:
        shell, worlds = self._shell, self._worlds
        new = partial(
            choose_new_world, shell, lambda theme: self._play(partial(shell.launcher.create, theme))
        )
        choices = [_Choice("✨", "New world", new, "Start here")]
        if worlds:
            last = f"{worlds[0].name} · {_ago(worlds[0].played)}"
            choices.insert(0, _Choice("🧭", "Continue", partial(self._host, None), last))
            choices.append(_Choice("📚", "Saved worlds", self._list_worlds))
        return [
            *choices,
            _Choice("🌍", "Join a world", lambda: shell.open(WorldList(shell, self._join))),
            _Choice("🔭", "Oversee", partial(self._enter, partial(shell.launcher.host, None), oversee=True)),
            _Choice("⚙️", "Settings", lambda: shell.open(Preferences(shell))),
            _Choice("🚪", "Quit", shell.quit),
        ]

    def _draw_choices(self, canvas: Canvas, room: FRect) -> None:
        first, *rest = self._choices
        rows = math.ceil(len(rest) / 2)
        pitch = min(92, (room.height - _FIRST) / rows)
        rect = box(room.width, _FIRST, midtop=(room.centerx, room.centery - (_FIRST + rows * pitch) / 2))
        face = canvas.plate(f"option/{first.label}", rect, first.choose, BRIGHT, 22)
        canvas.emoji(first.emoji, 52, (face.left + 52, face.centery))
        left, width = face.left + 96, face.width - 110
        canvas.text(first.label, 30, INK, width=width, topleft=(left, face.top + 12))
        canvas.text(
            first.detail, 15, darker(INK, 0.2), face="regular", width=width, topleft=(left, face.top + 56)
        )
        for index, choice in enumerate(rest):
            row, column = divmod(index, 2)
            width = (room.width - _GAP) / 2
            cell = FRect(
                room.left + column * (width + _GAP), rect.bottom + _GAP + row * pitch, width, pitch - _GAP
            )
            face = canvas.plate(f"option/{choice.label}", cell, choice.choose, FRAME, 18)
            canvas.emoji(choice.emoji, 34, (face.left + 32, face.centery))
            canvas.text(choice.label, 17, width=width - 64, midleft=(face.left + 59, face.centery))

    def _draw_player(self, canvas: Canvas, layout: TitleLayout) -> None:
        (x, y), zoom = layout.well, layout.zoom
        foot = x + 158 * zoom, y + 8 * zoom
        canvas.put(shadow(canvas.px(96 * zoom)), center=(foot[0], foot[1] - 4))
        pose = Pose(blink=self._now % 4 > 3.8)
        figure = canvas.put(sprite(self._guise.look, canvas.px(96 * zoom), pose), midbottom=foot)
        change = partial(self._choose_guise, "Done", lambda: None)
        canvas.zone("figure", figure, tap=lambda _: change())
        face = canvas.plate("guise", box(196, 58, midtop=(foot[0], foot[1] + 10)), change, PLAIN, 18)
        chosen = self._shell.settings.guise
        name, hint = (
            (chosen.name, "Change name and look") if chosen else ("Who will you be?", "Choose name and look")
        )
        canvas.text(name, 18, width=face.width - 16, midtop=(face.centerx, face.top + 5))
        canvas.text(hint, 13, LILAC, face="regular", midtop=(face.centerx, face.top + 31))

    def _choose_guise(self, verb: str, then: Callable[[], None]) -> None:
        def chosen(guise: Guise) -> None:
            self._guise = self._shell.settings.guise = guise
            self._shell.save_settings()
            then()

        self._shell.open(Mirror(self._shell, self._guise, chosen, verb))

    def _play(self, get_ticket: Callable[[], Ticket]) -> None:
        if self._shell.settings.guise:
            self._enter(get_ticket)
        else:
            self._choose_guise("Play", partial(self._enter, get_ticket))

    def _host(self, name: str | None) -> None:
        """The soul that waits there has a name already, so nobody is asked for one."""
        self._enter(partial(self._shell.launcher.host, name))

    def _join(self, address: str) -> None:
        self._play(partial(self._shell.launcher.join, address))

    def _list_worlds(self) -> None:
        shell = self._shell
        options = [
            Option(world.name, partial(self._host, world.name), f"Played {_ago(world.played)}")
            for world in self._worlds
        ]
        delete = partial(choose_to_delete, shell, lambda: shell.go(Title(shell, self._enter)))
        shell.open(Menu(shell.gui, "Saved worlds", [*options, Option("Delete a world…", delete)]))


def _ago(moment: float) -> str:
    day = time.localtime(moment)
    today = day[:3] == time.localtime()[:3]
    return time.strftime("today, %H:%M" if today else f"{day.tm_mday} %B %Y", day)
