"""Speech bubbles, which give way upwards so that none covers another."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.client.art.colors import CREAM, INK
from game.client.art.shapes import Finish, faded, panel
from game.client.art.text import Type, lettering
from game.client.motion import Point
from game.client.stage.camera import Camera
from game.client.stage.cast import Placed

_MOST = 8
_PAPER = Finish((255, 253, 247), CREAM, INK)


class Bubbles:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._speech: dict[str | Point, tuple[str, float]] = {}
        self.rects: list[Rect] = []

    def forget(self) -> None:
        self._speech.clear()

    def say(self, speaker: str | Point, text: str, now: float) -> None:
        """The speaker is an entity's id, or else the place that the words come from."""
        self._speech.pop(speaker, None)
        self._speech[speaker] = text[:300], now + min(9.0, 2.5 + len(text) / 14)

    def draw(self, screen: Surface, placed: dict[str, Placed], now: float) -> None:
        scale = self._camera.scale
        self._speech = {speaker: said for speaker, said in self._speech.items() if said[1] > now}
        shown: list[tuple[Surface, Rect, tuple[int, int], float]] = []
        self.rects = []
        for speaker, (text, until) in list(self._speech.items())[-_MOST:]:
            if isinstance(speaker, str) and speaker not in placed:
                continue
            mouth = (
                placed[speaker].rect.midtop if isinstance(speaker, str) else self._camera.to_screen(*speaker)
            )
            if not screen.get_rect().collidepoint(mouth):
                continue
            image = _bubble(text, scale)
            rect = image.get_rect(midbottom=(mouth[0], mouth[1] - 8 * scale)).clamp(screen.get_rect())
            while (index := rect.collidelist(self.rects)) >= 0:
                rect.bottom = self.rects[index].top
            self.rects.append(rect)
            shown.append((image, rect, mouth, (until - now) * 4))
        for image, rect, mouth, opacity in reversed(shown):
            screen.blit(faded(image, opacity), rect)
            if opacity >= 1:
                _draw_tail(screen, rect, mouth, scale)


@lru_cache(maxsize=32)
def _bubble(text: str, scale: float) -> Surface:
    words = lettering(text, Type(round(14 * scale + 0.4), INK), round(220 * scale), 4, centered=True)
    width, height = max(words.width + round(24 * scale), round(48 * scale)), words.height + round(14 * scale)
    image = panel(width, height, 13 * scale, _PAPER, 2 * scale).copy()
    image.blit(words, words.get_rect(center=(width // 2, height // 2)))
    return image


def _draw_tail(screen: Surface, bubble: Rect, mouth: tuple[int, int], scale: float) -> None:
    x = min(max(mouth[0], bubble.left + 20 * scale), bubble.right - 20 * scale)
    base = bubble.bottom - 6 * scale
    for color, half, top, drop in ((INK, 9.5, 1, 14), (CREAM, 7.5, -1, 10.5)):
        corners = [(x - half * scale, base + top), (x, base + drop * scale), (x + half * scale, base + top)]
        pygame.draw.polygon(screen, color, corners)
        pygame.draw.aalines(screen, color, False, corners)
