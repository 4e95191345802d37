import msgspec

from game.client.art.shapes import WARNING
from game.protocol import Event
from tests.client import samples


def test_one_who_is_hurt_behind_a_sheet_is_warned_over_it(world, player):
    def warned():
        screen = player.frames.screen
        red, _, blue, _ = screen.get_at((screen.width // 2, 9))
        return red > blue and abs(red - WARNING.top[0]) < 30

    player.tap("menu")
    assert not warned()
    world.change(entities=[msgspec.structs.replace(samples.ME, stats=samples.ME.stats | {"vigour": 70.0})])
    player.until(warned)


def test_the_chronicle_gives_way_to_a_notice_and_opens_at_a_tap(world, player):
    player.shell.settings.show_hints = False
    world.change(events=[Event("record", text=f"Line {number}.") for number in range(9)])
    player.until(lambda: "chronicle" in player.zones)
    player.visit.notify("A notice that is wide enough to reach the chronicle on a small screen. " * 2, "told")
    player.step()
    assert "chronicle" not in player.zones
    player.visit.notices.clear()
    player.tap("chronicle")
    assert player.sheet and len(player.visit.view.chronicle) == 9
