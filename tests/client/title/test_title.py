import itertools

import pytest

from game.client.settings import load_settings

SHEETS = [[], ["guise"], ["guise", "guise/type"], ["option/Settings"]]


def test_a_name_and_a_look_are_chosen_by_taps_and_kept(visitor, tmp_path):
    visitor.tap("guise", "guise/names")
    name = [zone for zone in visitor.zones if zone.startswith("name/")][-1]
    visitor.tap(name, "hat/6", "hair_style/2", "guise/done")
    guise = load_settings(tmp_path / "settings.json").guise
    assert (f"name/{guise.name}", guise.hat, guise.hair_style) == (name, "crown", "buns")


def test_a_name_in_another_script_is_tapped_in_and_a_bad_one_is_not_taken(visitor):
    visitor.tap("guise", "guise/type", "key/7", "done")
    assert "key/7" in visitor.zones
    visitor.tap("key/erase", *["key/page"] * 3, "key/shift", "key/Я", "key/н", "done")
    assert visitor.sheet.guise.name == "Ян"


def test_the_volume_is_set_by_taps_and_stops_at_silence(visitor, tmp_path):
    visitor.tap("option/Settings", "volume")
    assert load_settings(tmp_path / "settings.json").volume == 0.5
    visitor.tap(*["volume/less"] * 6)
    assert load_settings(tmp_path / "settings.json").volume == 0


@pytest.mark.parametrize("size", [(800, 480), (1280, 720), (480, 800), (1024, 768), (700, 700)])
def test_every_button_is_on_the_screen_large_enough_and_clear_of_the_others(visitor, size):
    visitor.resize(size)
    for taps in SHEETS:
        visitor.shell.close_sheets()
        visitor.step()
        visitor.tap(*taps)
        fingers, screen = visitor.frames.fingers, visitor.frames.screen.get_rect()
        rects = [zone.rect for zone in fingers.zones if zone.button]
        assert all(screen.contains(rect) and min(rect.size) >= 48 * fingers.scale for rect in rects), taps
        assert not any(one.colliderect(other) for one, other in itertools.combinations(rects, 2)), taps


@pytest.mark.parametrize("moves", [0, 1])
def test_enter_takes_the_name_and_look_unless_the_focus_was_moved(visitor, tmp_path, moves):
    visitor.tap("guise")
    mirror = visitor.sheet
    for key in ["tab"] * moves + ["return"]:
        visitor.key(key)
    assert mirror.open == bool(moves)
    assert load_settings(tmp_path / "settings.json").guise == (None if moves else mirror.guise)
