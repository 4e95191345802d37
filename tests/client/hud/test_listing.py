import pygame
from pygame import FRect

from game.client.canvas import Canvas
from game.client.controls.fingers import Fingers
from game.client.hud.listing import draw_listing


def test_an_emoji_in_code_leaves_room_for_what_follows_it(screen):
    def right_edge(source):
        draw_listing(Canvas(screen, Fingers(), lively=False), FRect(0, 0, 400, 60), source)
        gold = pygame.mask.from_threshold(screen, (255, 215, 94), (70, 70, 70))
        return max(rect.right for rect in gold.get_bounding_rects())

    assert right_edge("'🐑', 8") > right_edge("'x', 8") + 2
