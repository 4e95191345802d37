"""The overseer's view, coming back and taking over, by touch, against the real server and minds."""

import json
import math
from pathlib import Path

import pygame
import pytest

from game.client.overseer.bonds import Bonds
from game.client.scenes.play import Play
from game.client.sheets.reading import Reading
from game.engine import stats
from game.engine.players import is_villager
from game.host.options import Options
from game.host.realm import Realm
from game.server.gate import HOST_KEY


@pytest.fixture
def villagers(village):
    """Two of them, of whom the first loves the second in vain."""
    with Realm(Options(village, model="none")) as realm:
        one, other = [soul for soul in realm.world.souls() if is_villager(soul)][:2]
        with realm.engine.upkeep():
            realm.world.update(one.id, opinions=one.opinions | {other.id: 0.9})
            realm.world.update(other.id, opinions=other.opinions | {one.id: -0.9})
    return one, other


@pytest.fixture
def overseer(village, villagers, open_window):
    player = open_window(Options(village, model="none", port=0))
    player.tap("option/Oversee")
    player.until(lambda: isinstance(player.shell.scene, Play))
    return player


def drag(player, start, end):
    player.finger(pygame.FINGERDOWN, start)
    player.finger(pygame.FINGERMOTION, end)
    player.finger(pygame.FINGERUP, end)


def saved(player):
    player.until(lambda: "option/OK" in player.zones)
    file = Path(player.sheet.note)
    player.tap("option/OK")
    return json.loads(file.read_bytes())


def test_an_overseer_roams_far_from_its_soul_and_into_other_places(overseer):
    view, camera = overseer.visit.view, overseer.play.stage.camera
    while camera.x < 120:
        before = camera.x
        drag(overseer, (700, 250), (200, 250))
        assert camera.x - before == pytest.approx(500 / camera.tile, abs=0.1)
        overseer.until(lambda: view.tiles(round(camera.x) + 30, 0, 1)[0, 0] >= 0)
    assert view.me is None
    overseer.tap("power/Places", "choose/the_dozy_owl")
    overseer.until(lambda: view.place.id == "the_dozy_owl" and math.hypot(camera.x, camera.y) < 1)
    overseer.tap("pace/0")
    overseer.until(lambda: view.clock.pace == 0)
    stopped = view.clock.now()
    overseer.wait(0.1)
    assert view.clock.now() == stopped
    overseer.tap("power/Play")
    overseer.until(lambda: view.me and view.clock.pace == 1 and "stick" in overseer.zones)


def test_a_soul_is_found_by_its_bonds_read_nudged_exported_and_taken_over(overseer, villagers):
    one, other = villagers
    overseer.tap("pace/0", "power/Bonds", f"bonds/{one.id}")
    assert isinstance(overseer.sheet, Bonds) and f"bonds/{other.id}" in overseer.zones
    overseer.tap("bonds/follow", "tab/Life", "tab/Memories")
    report = overseer.play.overseer.dossier.report
    assert (report.name, report.traits) == (one.name, list(one.nature.traits))
    assert {each.id: each.liking for each in report.opinions}[other.id] > 0.6
    gold = overseer.visit.view.figures[one.id].number("gold")
    windfall = next(each for each in overseer.visit.in_slot("nudge") if each.name == "Windfall")
    overseer.tap("power/Nudge", f"choose/{windfall.artifact_id}")
    overseer.wait(0.4)  # for the camera to arrive
    overseer.tap(overseer.entity(one.id))
    overseer.until(lambda: overseer.visit.view.figures[one.id].number("gold") > gold)
    overseer.tap("dossier/export")
    assert saved(overseer)["soul"]["name"] == one.name
    overseer.tap("power/Chronicle", "option/Save as JSON")
    assert "arrival" in [line["kind"] for line in saved(overseer)["chronicle"]]

    overseer.tap("tab/Now", "dossier/play", f"option/Become {one.name}")
    overseer.until(lambda: "stick" in overseer.zones and overseer.me and overseer.me.entity.id == one.id)
    overseer.until(lambda: overseer.visit.view.clock.pace == 1)
    start = overseer.me.x, overseer.me.y
    overseer.key("s", [pygame.KEYDOWN])
    overseer.until(lambda: overseer.me.heading or (overseer.me.x, overseer.me.y) != start)


def test_a_returning_player_reads_what_happened(village, open_window):
    with Realm(Options(village, model="none")) as realm:
        realm.minds.leave(soul := realm.engine.join(HOST_KEY))
        realm.engine.advance(30)
        with realm.engine.upkeep():
            stats.add(realm.world, soul, "gold", 5)
    player = open_window(Options(village, model="none", port=0)).enter()
    player.until(lambda: isinstance(player.sheet, Reading))
    player.tap("option/Play on")
    player.wait(0.1)
    assert player.sheet is None


def test_a_guests_menu_offers_villagers_but_no_overseeing(player):
    player.tap("menu")
    assert "option/Play as a villager" in player.zones
    assert "option/Oversee this world" not in player.zones
