"""What keys and gamepad buttons mean, and the focus with which they reach any button on screen."""

from enum import Enum, auto

import pygame
from pygame import Vector2

from game.client.controls.fingers import Fingers, Zone


class Press(Enum):
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    NEXT = auto()
    CONFIRM = auto()
    BACK = auto()
    DETAILS = auto()
    MENU = auto()
    WISH = auto()
    BAG = auto()
    NEARBY = auto()
    PAGE_BACK = auto()
    PAGE_ON = auto()


ARROWS = {Press.LEFT: (-1, 0), Press.RIGHT: (1, 0), Press.UP: (0, -1), Press.DOWN: (0, 1)}
_KEYS = {
    pygame.K_LEFT: Press.LEFT,
    pygame.K_RIGHT: Press.RIGHT,
    pygame.K_UP: Press.UP,
    pygame.K_DOWN: Press.DOWN,
    pygame.K_TAB: Press.NEXT,
    pygame.K_RETURN: Press.CONFIRM,
    pygame.K_KP_ENTER: Press.CONFIRM,
    pygame.K_SPACE: Press.CONFIRM,
    pygame.K_ESCAPE: Press.BACK,
    pygame.K_i: Press.DETAILS,
    pygame.K_f: Press.WISH,
    pygame.K_b: Press.BAG,
    pygame.K_e: Press.NEARBY,
    pygame.K_PAGEUP: Press.PAGE_BACK,
    pygame.K_PAGEDOWN: Press.PAGE_ON,
}
_PAD = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Press.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Press.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Press.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Press.DOWN,
    pygame.CONTROLLER_BUTTON_A: Press.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Press.BACK,
    pygame.CONTROLLER_BUTTON_X: Press.DETAILS,
    pygame.CONTROLLER_BUTTON_Y: Press.WISH,
    pygame.CONTROLLER_BUTTON_START: Press.MENU,
    pygame.CONTROLLER_BUTTON_BACK: Press.BAG,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Press.PAGE_BACK,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Press.PAGE_ON,
}


def press_of(event: pygame.Event) -> Press | None:
    if event.type == pygame.KEYDOWN:
        return _KEYS.get(event.key)
    return _PAD.get(event.button) if event.type == pygame.CONTROLLERBUTTONDOWN else None


class Focus:
    def __init__(self, fingers: Fingers) -> None:
        self._fingers = fingers
        self.name: str | None = None

    @property
    def zone(self) -> Zone | None:
        """The button in focus. When it has gone, the first one on screen takes over."""
        if self.name is None:
            return None
        return self._fingers.zone(self.name) or next(iter(self._buttons()), None)

    def handle(self, press: Press) -> None:
        zone, buttons = self.zone, self._buttons()
        if not buttons:
            return
        if press in (Press.PAGE_BACK, Press.PAGE_ON):
            if swipe := next((button.swipe for button in buttons if button.swipe), None):
                swipe(1 if press is Press.PAGE_ON else -1)
        elif zone is None:
            if press in (*ARROWS, Press.NEXT, Press.CONFIRM):
                self.name = buttons[0].name
        elif press is Press.NEXT:
            self.name = buttons[(buttons.index(zone) + 1) % len(buttons)].name
        elif press in ARROWS:
            self.name = _neighbour(zone, buttons, Vector2(ARROWS[press])).name
        elif press is Press.DETAILS and zone.hold:
            zone.hold()
        elif press is Press.CONFIRM:
            for act in (zone.press, zone.lift, zone.tap):
                if act:
                    act(zone.rect.center)

    def _buttons(self) -> list[Zone]:
        return [zone for zone in self._fingers.zones if zone.button]


def _neighbour(start: Zone, buttons: list[Zone], direction: Vector2) -> Zone:
    def effort(zone: Zone) -> float:
        apart = Vector2(zone.rect.center) - start.rect.center
        return apart.dot(direction) + 2.5 * abs(apart.cross(direction))

    ahead = [zone for zone in buttons if (Vector2(zone.rect.center) - start.rect.center).dot(direction) > 4]
    return min(ahead, key=effort, default=start)
