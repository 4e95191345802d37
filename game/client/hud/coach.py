"""Teaches the controls to a newcomer, one pointed hint at a time, on the way to a first wish."""

import math
from functools import cached_property
from typing import NamedTuple

import pygame
from pygame import FRect

from game.client.addon import Addon
from game.client.art.colors import CREAM, GOLD
from game.client.art.shapes import BRIGHT, hoop
from game.client.canvas import Canvas, box
from game.client.controls.parameters import parameters_of
from game.client.hud.charms import held_charms
from game.client.hud.layout import Layout
from game.client.motion import Point, Tile
from game.protocol import Action

_PATIENCE = {"walk": 20, "wish": 45, "wake": 12, "use": 20, "hold": 12, "new": 30, "charm": 10, "fight": 12}
"""The seconds for which each lesson is shown before it is dropped."""
_PAUSE_SECONDS = 1.2
_TRIAL_WALKS = ((3, 3), (-3, 3), (5, 1), (-5, 1), (6, 0), (-6, 0), (2, 0), (-2, 0), (0, 2))


class Hint(NamedTuple):
    lesson: str
    text: str
    zone: str = ""  # what it points at; if none, a tile to walk to


class Coach(Addon):
    hint: Hint | None = None
    hushed = False
    _spot: Tile | None = None
    _resting = 0.0
    _well_warned = False
    _wished_for: set[str] | None = None  # what was held when the wish was made

    @cached_property
    def _patience(self) -> dict[str, float]:
        return dict(_PATIENCE)

    @property
    def over_bar(self) -> bool:
        return self.hint is not None and self.hint.zone.startswith("use/")

    def update(self, seconds: float) -> None:
        if not (self.shell.settings.show_hints and self.visit.arrived):
            self.hint = None
            return
        self._mark_progress()
        self._resting -= seconds
        busy = (
            self.hushed or self.shell.sheets or self.acting.aiming or self.acting.errand or self._resting > 0
        )
        hint = None if busy else next((each for each in self._hints() if not self._knows(each.lesson)), None)
        if hint and not (self._well_warned or self._knows("wish")) and self.visit.in_slot("wish"):
            self._well_warned = True
            self.visit.command("words")  # it has the host ready its library, which takes seconds at first
        self.hint, self._spot = hint, self._spot if hint else None
        if hint:
            self._patience[hint.lesson] -= seconds
            if self._patience[hint.lesson] < 0:
                self._learn(hint.lesson)

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        if self.hint and (target := self._target(canvas, self.hint)):
            _draw_hint(canvas, self.hint.text, target, on_ground=not self.hint.zone)

    def _hints(self) -> list[Hint]:
        """Those that could be followed now, the most pressing first."""
        visit, master = self.visit, self.visit.master
        hints = [
            Hint("new", "Your wish! Tap it to use it.", f"use/{each.artifact_id}") for each in self._granted()
        ]
        if self.stage.under_attack:
            hints += [
                Hint("fight", "Tap here to hit back. Step off red ground!", f"use/{each.artifact_id}")
                for each in visit.held[:3]
                if not parameters_of(each)
            ]
        hints += [
            Hint(
                "charm",
                "Your wish! A charm works by itself. Tap it to read how.",
                f"charm/{each.action.artifact_id}",
            )
            for each in held_charms(visit)[-1:]
        ]
        if visit.in_slot("ground"):
            hints.append(Hint("walk", "Tap the ground to walk."))
        if visit.in_slot("wish") and not (visit.forging or visit.in_slot("offer")):
            hints.append(Hint("wish", "Now make a wish! Tap here.", "wish"))
        for action in [] if visit.in_slot("offer") else visit.held[:1]:
            zone = f"use/{action.artifact_id}"
            hints.append(Hint("use", "These are your artifacts. Tap one to use it.", zone))
            hints.append(Hint("hold", "Press and hold one to read about it.", zone))
        if visit.host and master and master.state == "absent":
            hints.append(Hint("wake", "Wake a Game Master, and wishes can be new inventions.", "master"))
        return hints

    def _mark_progress(self) -> None:
        visit, used = self.visit, self.acting.used
        if visit.view.me and visit.view.me.heading:
            self._learn("walk")
        if visit.forging:
            self._learn("walk")
            self._learn("wish")
            if self._wished_for is None:
                self._wished_for = {each.artifact_id for each in self.visit.held}
        if any(each.artifact_id in used for each in self.visit.held):
            self._learn("use")
        if visit.master and visit.master.state != "absent":
            self._learn("wake")
        if self.hint and self.hint.lesson == "charm" and self.shell.sheets:
            self._learn("charm")
        if self.hint and self.hint.lesson == "fight" and self.hint.zone.removeprefix("use/") in used:
            self._learn("fight")
        if self.acting.read_about:
            self._learn("hold")
        if any(each.artifact_id in used for each in self._granted()):
            self._learn("new")

    def _granted(self) -> list[Action]:
        before = self._wished_for
        fresh = [] if before is None else [each for each in self.visit.held if each.artifact_id not in before]
        return [each for each in fresh if each.how not in ("", "ready-made")]

    def _knows(self, lesson: str) -> bool:
        return lesson in self.shell.settings.lessons

    def _learn(self, lesson: str) -> None:
        if not self._knows(lesson):
            if self.hint and self.hint.lesson == lesson:
                self._resting = _PAUSE_SECONDS
            self.shell.settings.lessons = [*self.shell.settings.lessons, lesson]
            self.shell.save_settings()

    def _target(self, canvas: Canvas, hint: Hint) -> FRect | None:
        if hint.zone:
            zone = canvas.fingers.zone(hint.zone)
            return FRect([part / canvas.scale for part in zone.rect]) if zone else None
        view = self.visit.view
        x, y = view.me.tile if view.me else (0, 0)
        others = [each.figure.tile for each in self.stage.cast.placed.values()]

        def elbow_room(tile: Tile) -> float:
            return min([2.0, *(math.dist(tile, other) for other in others)])

        if self._spot is None or elbow_room(self._spot) < 1.5:
            spots = filter(view.is_open, ((x + across, y + down) for across, down in _TRIAL_WALKS))
            self._spot = max(spots, key=elbow_room, default=(x, y))
        left, top = self.stage.camera.to_screen(*self._spot)
        return box(30, 30, center=(left / canvas.scale, top / canvas.scale))


def _draw_hint(canvas: Canvas, text: str, target: FRect, on_ground: bool) -> None:
    below = not on_ground and target.centery < canvas.area.height / 2
    way, beat = 1 if below else -1, canvas.time * 1.1 % 1
    tip: Point = target.center if on_ground else target.midbottom if below else target.midtop
    if on_ground:
        width = canvas.px(34 + 6 * round(beat * 6))
        canvas.put(hoop(width, width // 2, CREAM, 3 * canvas.scale), center=tip)
    elif canvas.lively:
        ring = canvas.pixels(target.inflate(8 + 14 * beat, 8 + 14 * beat))
        corner = ring.height // 2 if target.width == target.height else canvas.px(22)
        pygame.draw.rect(canvas.screen, GOLD, ring, max(1, canvas.px(5 * (1 - beat))), corner)
    reach = 24 + 9 * abs(math.sin(canvas.time * 1.1 * math.pi))
    canvas.emoji("👆" if below else "👇", 46, (tip[0], tip[1] + way * reach))
    words = canvas.words(text, canvas.type(17, BRIGHT.words), 230, 3, centered=True)
    plate = box(words.width / canvas.scale + 32, words.height / canvas.scale + 18)
    plate.center = tip[0], tip[1] + way * (60 + plate.height / 2)
    plate.clamp_ip(canvas.area.inflate(-20, -20))
    canvas.panel(plate, BRIGHT, 18)
    canvas.put(words, center=plate.center)
