import pytest

from game.master.genesis import add_ready_made
from game.master.upgrades import Upgrades
from tests.yard import Yard

LINES = "CREATE TOOL name='pay_out'\nEXECUTE TOOL name='pay_out' args='{\"soul\": \"Villager\"}'\n"


class Shipped:
    """An assets folder, and a world that it may upgrade."""

    def __init__(self, assets, yard):
        self.assets, self.yard, self.done = assets, yard, set()

    def ship(self, amount, folder="life", parameters="soul: Entity, times: int = 1"):
        (path := self.assets / "tools" / folder / "pay_out.py").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"def pay_out({parameters}) -> str:\n    soul['gold'] += {amount}\n    return ''\n")
        return path

    def open(self, lines=LINES, new=False):
        """Returns the villager's gold."""
        (self.assets / "upgrades").mkdir(exist_ok=True)
        (self.assets / "upgrades" / "pay.txt").write_text(lines)
        Upgrades(self.yard.engine, self.yard.tools, self.assets).catch_up(self.done, new=new)
        return self.gold

    @property
    def gold(self):
        return self.yard[self.yard.villager].stats["gold"]


@pytest.fixture
def shipped(tmp_path):
    with Yard.parts(tmp_path / "world") as parts:
        yield Shipped(tmp_path / "assets", Yard(*parts))


def test_a_world_gains_a_new_tool_and_each_line_runs_once(shipped):
    shipped.ship(1)
    assert [shipped.open(), shipped.open(), shipped.open(f"# A comment.\n{LINES}")] == [11, 11, 11]
    assert shipped.open(LINES + LINES.replace('"}', '", "times": 2}')) == 12


def test_artifacts_and_timers_move_to_a_newer_tool_if_their_arguments_fit(shipped):
    yard = shipped.yard
    shipped.ship(1)
    shipped.open()
    bound, holder = f"'soul': '{yard.villager}'", f"holder=world.find('{yard.ann}')"
    fits, misfit = (
        yard.decree(f"return world.make_artifact('P', 'P', 'pay_out', {{{args}}}, {holder})['id']")
        for args in (bound, f"{bound}, 'times': 2")
    )
    yard.decree("world.later(1, 'pay_out', soul=world.find('Villager'))")
    shipped.ship(100, parameters="soul: Entity")
    shipped.open()
    yard.wait(2)
    assert shipped.gold == 111
    assert (yard[fits].binding.version, yard[misfit].binding.version) == (2, 1)


def test_a_worlds_own_tool_of_the_same_name_is_left_alone(shipped):
    own = shipped.ship(5, folder="moon")
    add_ready_made(shipped.yard.tools, own)
    own.unlink()
    shipped.ship(1)
    assert shipped.open() == 15


def test_a_file_is_kept_to_saved_worlds_that_have_what_it_needs(shipped):
    shipped.ship(1)
    needing = f"# needs: {next(iter(shipped.yard.tools.made_at()))}\n{LINES}"
    assert shipped.open(f"# needs: fly\n{LINES}") == 10 and "pay_out" not in shipped.yard.tools
    assert [shipped.open(needing, new=True), shipped.open(needing)] == [10, 10]
    shipped.done.clear()
    assert shipped.open(needing) == 11


def test_a_line_that_fails_is_reported_and_tried_at_the_next_opening(shipped, caplog):
    shipped.ship("1 // 0")
    assert shipped.open() == 10 and "pay.txt, line 2" in caplog.text
    shipped.ship(1)
    assert shipped.open() == 11
