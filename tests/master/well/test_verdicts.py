"""What the library hears of players' choices, and what is therefore learned and kept."""

from game.host.saves import sweeping
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.master.wellside import wellside

PENNY, POUND = code("user['gold'] += 1", ""), code("user['gold'] += 6", "")


def test_a_kept_tool_is_worth_learning_and_outlasts_a_sweep_and_a_refused_one_does_neither(
    village, monkeypatch
):
    replies = [PENNY]
    with (
        scripted_master(monkeypatch, ["give gold to me"], [lambda: replies[0]]),
        wellside(village, MODEL) as well,
    ):
        tools = well.realm.tools
        well.wish("a purse")
        replies[0] = POUND
        well.answer("forge another")
        well.last_word()
        well.answer("take it")
        (purse,) = well.held().values()
        kept, wished = purse.binding.tool, {tool.name for tool in tools.list_tools(["wished"])}
        assert len(wished) == 2
        well.until(
            lambda: (
                [(each.tool.name, each.origin) for each in tools.worth_learning(["wished"])]
                == [(kept, "kept")]
            )
        )
        assert well.engine.use(well.me, purse.id, {}).success
        assert tools.usage()[kept].calls == 1

        with well.engine.upkeep():
            well.world.remove(purse.id)
        assert set(sweeping.Sweep(well.realm, wished, 0).unneeded()) == wished - {kept}
