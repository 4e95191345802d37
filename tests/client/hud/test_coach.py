import msgspec

from game.client.settings import load_settings
from game.protocol import Result
from game.protocol.wishing import Forging
from tests.client.samples import ACTIONS, ME, action


def pointed_at(player, lesson):
    coach = player.play.coach
    player.until(lambda: coach.hint and coach.hint.lesson == lesson)
    return coach.hint.zone


def test_a_newcomer_is_led_from_walking_to_using_a_wish_and_only_once(world, player, tmp_path, monkeypatch):
    monkeypatch.setattr("game.client.hud.coach._PAUSE_SECONDS", 0)
    pointed_at(player, "walk")
    world.results["amble"] = Result(True, "", ["ada", 0, 0, world.now(), 1, 30, 0])
    player.tap(player.tile(3, 1))
    assert pointed_at(player, "wish") == "wish"
    world.feed("forge", Forging("a kite", "writing"))
    player.tap("forge/fold")
    player.tap(pointed_at(player, "use"))
    pointed_at(player, "hold")
    world.emit("availableActions", [*ACTIONS, action("Kite", details={"how": "written"})])
    player.tap(pointed_at(player, "new"))
    player.until(lambda: ("kite", {}) in world.performed)
    assert {"walk", "wish", "use", "new"} <= set(load_settings(tmp_path / "settings.json").lessons)
    assert pointed_at(player, "hold") == "use/hum"


def test_the_host_is_asked_once_to_make_ready_for_a_newcomers_first_wish(world, player):
    pointed_at(player, "walk")
    player.until(lambda: ("words", {}) in world.commands)
    player.step(5)
    assert world.commands.count(("words", {})) == 1


def test_one_who_is_hit_is_shown_how_to_hit_back(world, player):
    world.change(entities=[msgspec.structs.replace(ME, stats=ME.stats | {"vigour": 70.0})])
    assert pointed_at(player, "fight") == "use/hum"


def test_no_hint_is_shown_over_a_sheet_or_when_hints_are_off(player):
    pointed_at(player, "walk")
    player.tap("menu")
    assert player.play.coach.hint is None
    player.shell.settings.show_hints = False
    player.tap("close")
    assert player.play.coach.hint is None
