import pygame

from game.client.art.shapes import WARNING
from game.client.sheets.pictured_menu import PicturedMenu


def test_a_gamepads_stick_moves_the_focus_in_a_menu_and_walks_nobody(world, player):
    player.pad("START")
    assert isinstance(player.sheet, PicturedMenu)
    for value in (30000, 32000, 0):
        player.post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=value)
    player.pad("A")
    assert player.sheet is None
    assert world.performed == []


def test_the_hosts_entries_are_in_nobody_elses_menu(player):
    player.tap("menu")
    guest = set(player.zones)
    player.visit.host = True
    player.tap("close", "menu")
    assert "option/Oversee this world" in set(player.zones) - guest


def test_with_reduced_motion_nothing_moves_while_nothing_happens(player):
    def changes():
        before = pygame.image.tobytes(player.frames.screen, "RGB")
        player.wait(0.4)
        return before != pygame.image.tobytes(player.frames.screen, "RGB")

    assert changes()
    player.shell.settings.reduced_motion = True
    player.step(2)
    assert not changes()


def test_a_refusal_is_shown_over_a_sheet(player):
    def warned():
        return pygame.mask.from_threshold(player.frames.screen, WARNING.edge, (3, 3, 3)).count() > 100

    player.tap("menu")
    assert not warned()
    player.visit.notify("That model is not there.", "refused")
    player.step()
    assert warned()
