"""Standing notes under the portrait."""

from collections.abc import Sequence

from pygame import FRect

from game.client.addon import Badge
from game.client.art.shapes import FRAME, VEIL, WARNING
from game.client.canvas import TARGET, Canvas


def draw_badges(canvas: Canvas, column: FRect, top: float, badges: Sequence[Badge]) -> float:
    """Returns where the next thing below them may start."""
    for badge in badges:
        finish = WARNING if badge.warning else FRAME if badge.tap else VEIL
        words = canvas.words(badge.text, canvas.type(14), column.width - 54, 3)
        height = max(TARGET if badge.tap else 0, words.height / canvas.scale + 16)
        face = rect = FRect(column.left, top, column.width, height)
        if badge.tap:
            face = canvas.plate(f"badge/{badge.name}", rect, badge.tap, finish)
        else:
            canvas.panel(rect, finish, 14)
        canvas.emoji(badge.emoji, 22, (face.left + 22, face.centery))
        canvas.put(words, midleft=(face.left + 42, face.centery))
        top = rect.bottom + 8
    return top
