"""Speech bubbles, which give way to each other and to the controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import pygame
from pygame import Rect, Surface, Vector2

from game.client.art.colors import CREAM, INK
from game.client.art.shapes import Finish, faded, panel
from game.client.art.text import Type, lettering
from game.client.motion import Point
from game.client.stage.camera import Camera
from game.client.stage.cast import Placed

_MOST = 8
_POP_SECONDS = 0.14
_PAPER = Finish((255, 253, 247), CREAM, INK)
# Places to try, in widths across and in heights up, the nearest first.
_PLACES = sorted(
    ((across, up) for across in (0, -0.35, 0.35, -0.7, 0.7) for up in (0, 0.55, 1.1, 1.65, 2.2, 3.3)),
    key=lambda place: 1.6 * abs(place[0]) + place[1],
)


@dataclass
class Speech:
    text: str
    since: float
    until: float
    place: Point = (0, 0)  # kept for as long as it is free, or the bubble would flit about


class Bubbles:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._speech: dict[str | Point, Speech] = {}
        self.rects: list[Rect] = []
        self.keep_clear: Sequence[Rect] = ()

    def forget(self) -> None:
        self._speech.clear()

    def say(self, speaker: str | Point, text: str, now: float) -> None:
        """The speaker is an entity's id, or else the place that the words come from."""
        self._speech = {
            who: said for who, said in self._speech.items() if said.until > now and who != speaker
        }
        self._speech[speaker] = Speech(text[:300], now, now + min(9.0, 2.5 + len(text) / 14))

    def draw(self, screen: Surface, placed: dict[str, Placed], own: str, now: float, lively: bool) -> None:
        """`own` is the player's soul, which no bubble may hide."""
        scale, area = self._camera.scale, screen.get_rect()
        heard = [
            (said, placed[who].rect.midtop if isinstance(who, str) else self._camera.to_screen(*who))
            for who, said in self._speech.items()
            if said.until > now and (who in placed or not isinstance(who, str))
        ]
        shown: list[tuple[Speech, Rect, tuple[int, int]]] = []
        self.rects = []
        shunned = [*self.keep_clear, *([placed[own].rect] if own in placed else [])]
        for said, mouth in [each for each in heard if self._in_sight(each[1], area)][-_MOST:]:
            if rect := self._room_for(said, mouth, area, shunned):
                self.rects.append(rect)
                shown.append((said, rect, mouth))
        whole = [(rect, mouth) for said, rect, mouth in shown if said.until - now > 0.25]
        for (rect, mouth), (color, rim) in product(whole, ((INK, 2), (CREAM, 0))):
            _draw_tail(screen, rect, mouth, scale, color, rim)
        for said, rect, _ in shown:
            image = _bubble(said.text, scale)
            if lively and (grown := (now - said.since) / _POP_SECONDS) < 1:
                image = pygame.transform.smoothscale_by(image, 0.6 + 0.4 * grown)
            screen.blit(faded(image, (said.until - now) * 4), image.get_rect(midbottom=rect.midbottom))
        for rect, mouth in whole:  # again, where it crosses its own bubble's edge
            screen.set_clip(rect)
            _draw_tail(screen, rect, mouth, scale, CREAM, 0)
        screen.set_clip(None)

    def _in_sight(self, mouth: tuple[int, int], area: Rect) -> bool:
        """A speaker who is behind a control would seem to be the control speaking."""
        face = mouth[0], mouth[1] + self._camera.tile // 2
        return area.collidepoint(mouth) and not any(rect.collidepoint(face) for rect in self.keep_clear)

    def _room_for(self, said: Speech, mouth: tuple[int, int], area: Rect, shunned: list[Rect]) -> Rect | None:
        """Words with no room go unseen, which is better than half hidden."""
        scale = self._camera.scale
        home = _bubble(said.text, scale).get_rect(midbottom=(mouth[0], mouth[1] - 8 * scale))
        if home.inflate(24 * scale, 24 * scale).collidelist([*self.rects, *shunned]) < 0:
            said.place = 0, 0
        for across, up in (said.place, *_PLACES):
            rect = home.move(across * home.width, -up * home.height).clamp(area)
            if rect.collidelist([*self.rects, *shunned]) < 0:
                said.place = across, up
                return rect
        return None


@lru_cache(maxsize=32)
def _bubble(text: str, scale: float) -> Surface:
    words = lettering(text, Type(round(14 * scale + 0.4), INK), round(220 * scale), 4, centered=True)
    width, height = max(words.width + round(24 * scale), round(48 * scale)), words.height + round(14 * scale)
    image = panel(width, height, 13 * scale, _PAPER, 2 * scale).copy()
    image.blit(words, words.get_rect(center=(width // 2, height // 2)))
    return image


def _draw_tail(
    screen: Surface,
    bubble: Rect,
    mouth: tuple[int, int],
    scale: float,
    color: tuple[int, int, int],
    rim: float,
) -> None:
    """It reaches all the way to the speaker, so that a bubble that gave way is still plainly theirs."""
    root = Vector2(
        min(max(mouth[0], bubble.left + 22 * scale), bubble.right - 22 * scale), bubble.bottom - 8 * scale
    )
    if mouth[1] > root.y:
        tip, half = (
            Vector2(mouth).move_towards(root, (5 - 2 * rim) * scale),
            Vector2((7 + rim * 1.3) * scale, 0),
        )
        pygame.draw.polygon(screen, color, (root - half, tip, root + half))
        pygame.draw.aalines(screen, color, False, (root - half, tip, root + half))
