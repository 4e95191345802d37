"""What keeps a still picture alive: plants lean in the wind, creatures breathe and flames flicker."""

import math
import unicodedata
from functools import lru_cache

import pygame
from pygame import Surface

from game.client.art.emoji import leading_emoji
from game.protocol import Look

LEANS = 3
"""The pictures of a plant to each side of upright."""
_PLANTS = frozenset("🌲🌳🌴🌾🌻🌷🌹🌿🎋🎄🌱🪻")
_GESTURES = {"FACE", "SPEECH", "SPEAKING", "THOUGHT", "HAND", "HANDS", "HANDSHAKE", "HEART", "EYES", "SYMBOL"}
_FLAME = "🔥"


@lru_cache(maxsize=1024)
def is_plant(look: Look) -> bool:
    return not look.paths and leading_emoji(look.emoji) in _PLANTS


@lru_cache(maxsize=1024)
def is_flame(look: Look) -> bool:
    return not look.paths and leading_emoji(look.emoji) == _FLAME


@lru_cache(maxsize=256)
def is_tangible(emoji: str) -> bool:
    """Whether a hand could go on holding it. A smile or a speech bubble is only flourished."""
    words = unicodedata.name(leading_emoji(emoji)[:1] or " ", "").split()
    return not _GESTURES.intersection(words)


def lean_at(x: float, y: float, now: float) -> int:
    """Gusts run across the land, so that neighbours bow one after another."""
    gust = 0.7 + 0.3 * math.sin(now * 0.4 - x * 0.11)
    return round(math.sin(now * 1.5 - x * 0.55 - y * 0.3) * gust * LEANS)


def leaning(image: Surface, lean: int) -> Surface:
    """The foot stays in the middle of the bottom edge, and each band above it is moved further aside."""
    reach = image.height * 0.03
    margin, band = math.ceil(reach) + 1, max(1, image.height // 24)
    fine = Surface((2 * (image.width + 2 * margin), image.height), pygame.SRCALPHA)
    fine.fill(image.get_at((0, 0)))
    wide = pygame.transform.scale(image.copy(), (2 * image.width, image.height))
    for top in range(0, image.height, band):
        aside = 2 * (margin + reach * lean / LEANS * (1 - top / image.height) ** 1.5)
        fine.blit(wide, (round(aside), top), (0, top, wide.width, band))
    return pygame.transform.smoothscale(fine, (fine.width // 2, fine.height))


def stretched(image: Surface, percent: int) -> Surface:
    """Taller by so much, and a little thinner for it."""
    return _stretched(image, percent) if percent else image


@lru_cache(maxsize=384)
def _stretched(image: Surface, percent: int) -> Surface:
    size = round(image.width * (1 - percent / 200)), round(image.height * (1 + percent / 100))
    return pygame.transform.smoothscale(image.copy(), size)
