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
    MAP = auto()
    CLOSER = auto()
    FARTHER = auto()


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
    pygame.K_m: Press.MAP,
    pygame.K_EQUALS: Press.CLOSER,
    pygame.K_PLUS: Press.CLOSER,
    pygame.K_KP_PLUS: Press.CLOSER,
    pygame.K_MINUS: Press.FARTHER,
    pygame.K_KP_MINUS: Press.FARTHER,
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
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: Press.MAP,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Press.PAGE_BACK,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Press.PAGE_ON,
}
_TILTS = {
    pygame.CONTROLLER_AXIS_LEFTX: (Press.LEFT, Press.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Press.UP, Press.DOWN),
}


def press_of(event: pygame.Event) -> Press | None:
    if event.type == pygame.KEYDOWN:
        return _KEYS.get(event.key)
    return _PAD.get(event.button) if event.type == pygame.CONTROLLERBUTTONDOWN else None


class Tilt:
    """Reads a gamepad's left stick as arrows: one press each time that it is pushed out."""

    def __init__(self) -> None:
        self._out: set[int] = set()

    def press_of(self, event: pygame.Event) -> Press | None:
        if event.type != pygame.CONTROLLERAXISMOTION or event.axis not in _TILTS:
            return None
        lean = abs(event.value) / 32767
        if lean < 0.3:
            self._out.discard(event.axis)
        elif lean > 0.6 and event.axis not in self._out:
            self._out.add(event.axis)
            return _TILTS[event.axis][int(event.value > 0)]
        return None


class Focus:
    def __init__(self, fingers: Fingers) -> None:
        self._fingers = fingers
        self.name: str | None = None
        self.default = ""

    @property
    def zone(self) -> Zone | None:
        """The button in focus. When it has gone, the default takes over, or else the first on screen."""
        if self.name is None:
            return None
        find = self._fingers.zone
        return find(self.name) or find(self.default) or next(iter(self._buttons()), None)

    def handle(self, press: Press) -> None:
        zone, buttons = self.zone, self._buttons()
        if not buttons:
            return
        if press is Press.CONFIRM:
            zone = zone or self._fingers.zone(self.default)
        if press in (Press.PAGE_BACK, Press.PAGE_ON):
            if swipe := next((each.swipe for each in reversed(self._fingers.zones) if each.swipe), None):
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
            self._fingers.on_button()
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
