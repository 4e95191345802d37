from itertools import combinations

import pygame
import pytest

from game.client.sheets.card import Card
from tests.client.samples import ACTIONS, action

HUNDRED = [action(f"Charm{number}") for number in range(100)]


def buttons(player):
    return {name for name in player.zones if name.startswith("use/")}


def test_a_hundred_artifacts_can_all_be_reached_and_a_new_one_lands_in_view(world, visitor):
    world.actions = HUNDRED
    player, seen = visitor.enter(), set()
    for _ in range(25):
        seen |= buttons(player)
        player.tap("bar/on")
    assert len(seen) == 100
    world.emit("availableActions", [*HUNDRED[:50], action("Fresh"), *HUNDRED[50:]])
    player.until(lambda: "use/fresh" in player.zones)
    player.tap("bag", "page/back", "use/charm99")
    player.until(lambda: world.performed == [("charm99", {})])


def test_a_long_press_shows_details_and_uses_nothing(world, player):
    pixel = player.locate("use/hum")
    player.finger(pygame.FINGERDOWN, pixel)
    player.until(lambda: isinstance(player.sheet, Card))
    player.finger(pygame.FINGERUP, pixel)
    assert player.sheet.action.name == "Hum"
    player.tap("close", player.tile(1, -2))
    player.until(lambda: world.performed)
    assert [name for name, _ in world.performed] == ["amble"]


@pytest.mark.parametrize(
    ("size", "least"), [((800, 480), 38), ((1280, 720), 48), ((480, 800), 38), ((900, 900), 38)]
)
def test_controls_are_large_on_screen_apart_and_leave_the_world_visible(world, visitor, size, least):
    world.actions = ACTIONS + HUNDRED
    visitor.resize(size)
    zones = visitor.enter().frames.fingers.zones
    controls = [zone.rect for zone in zones if zone.button or zone.name == "stick"]
    assert all(min(rect.size) >= least and pygame.Rect((0, 0), size).contains(rect) for rect in controls)
    assert not any(one.colliderect(other) for one, other in combinations(controls, 2))
    covered = pygame.Mask(size)
    for zone in zones[1:]:
        covered.draw(pygame.Mask(zone.rect.size, fill=True), zone.rect.topleft)
    assert covered.count() < size[0] * size[1] / 3


def test_an_artifact_that_cannot_be_paid_for_is_shaded(world, visitor):
    world.actions = [action(f"Charm{price}", details={"cost": {"shells": price}}) for price in (12, 13)]
    frames = visitor.enter().frames
    within, beyond = (
        sum(pygame.transform.average_color(frames.screen, frames.fingers.zone(f"use/charm{price}").rect)[:3])
        for price in (12, 13)
    )
    assert beyond < 0.8 * within


def test_what_opens_a_sheet_comes_after_what_acts_at_once(world, player):
    world.emit("availableActions", [action("Say", words={"enum": ["Hi"]}), action("Sword")])
    player.until(lambda: "use/sword" in player.zones)
    assert [name for name in player.zones if name.startswith("use/")] == ["use/sword", "use/say"]
