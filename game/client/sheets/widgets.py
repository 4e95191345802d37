"""pygame_gui's parts. Import this where it is needed, since that takes longer than all of the first frame."""

import pygame
from pygame_gui import UIManager
from pygame_gui.elements import UIButton, UIHorizontalSlider, UIImage, UIPanel

from game.client.motion import Point

__all__ = ["Manager", "UIButton", "UIHorizontalSlider", "UIImage", "UIPanel"]


class Manager(UIManager):
    pointer = (-1, -1)

    def _update_mouse_position(self) -> None:
        self.mouse_position = self.pointer

    def feel(self, kind: int, point: Point) -> None:
        self.pointer = round(point[0]), round(point[1])
        self.process_events(pygame.Event(kind, pos=self.pointer, button=pygame.BUTTON_LEFT))
