import pygame

from game.client.controls.walking import TURN_SECONDS
from game.protocol import Result

EAST, STOP = ("stride", {"way": [1, 0]}), ("stride", {"way": [0, 0]})


def test_a_held_stick_sends_once_while_another_finger_taps_a_button(world, player):
    x, y = player.locate("stick")
    player.finger(pygame.FINGERDOWN, (x + 40, y))
    for tremble in (3, -4, 5, -2):
        player.finger(pygame.FINGERMOTION, (x + 45, y + tremble))
        player.wait(TURN_SECONDS / 2)
    player.tap("use/hum", finger=2)
    player.finger(pygame.FINGERUP, (x + 200, y))
    player.until(lambda: len(world.performed) >= 3)
    assert world.performed == [EAST, ("hum", {}), STOP]


def test_keys_combine_and_losing_focus_stops_the_walk(world, player):
    player.key("d", [pygame.KEYDOWN])
    player.key("up", [pygame.KEYDOWN])
    player.until(lambda: len(world.performed) == 2)
    player.post(pygame.WINDOWFOCUSLOST)
    player.until(lambda: len(world.performed) == 3)
    assert world.performed == [EAST, ("stride", {"way": [1, -1]}), STOP]


def test_a_gamepad_walks_and_reaches_the_bar(world, player):
    for value in (3000, 30000, 0):
        player.post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value)
    player.pad("DPAD_RIGHT", "DPAD_RIGHT", "A", "A")
    player.until(lambda: len(world.performed) == 3)
    assert world.performed == [EAST, STOP, ("poke", {"whom": "bo"})]


def test_a_tap_on_the_ground_walks_there_by_the_motion_in_the_ack(world, player):
    world.results["amble"] = Result(True, "", ["ada", 0, 0, world.now(), 20, 3, -2])
    player.tap(player.tile(3, -2))
    player.until(lambda: player.me.tile == (3, -2))
    assert world.performed == [("amble", {"spot": [3, -2]})]


def test_a_touch_that_sdl_repeats_as_a_mouse_is_one_action(world, player):
    pos = player.locate("use/hum")
    for finger, mouse in (
        (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN),
        (pygame.FINGERUP, pygame.MOUSEBUTTONUP),
    ):
        player.post(mouse, pos=pos, button=1, touch=True)
        player.finger(finger, pos)
    for mouse in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player.post(mouse, pos=player.tile(1, -2), button=1, touch=False)
    player.until(lambda: len(world.performed) >= 2)
    assert world.performed == [("hum", {}), ("amble", {"spot": [1, -2]})]


def test_a_pinch_zooms_and_does_not_walk(world, player):
    before = player.play.stage.camera.tile
    player.finger(pygame.FINGERDOWN, (360, 160), 1)
    player.finger(pygame.FINGERDOWN, (440, 160), 2)
    player.finger(pygame.FINGERMOTION, (480, 160), 2)
    player.finger(pygame.FINGERUP, (480, 160), 2)
    player.finger(pygame.FINGERUP, (360, 160), 1)
    player.key("1")
    player.until(lambda: world.performed)
    assert player.play.stage.camera.tile > before
    assert world.performed == [("hum", {})]
