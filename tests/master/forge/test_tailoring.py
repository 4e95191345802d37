from contextlib import closing

import pytest

from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge.forge import Forge
from game.master.forge.tailoring import Tailor
from game.master.proving import Setting
from game.master.tables import read_table


@pytest.fixture
def realm(village):
    with Realm(Options(village, model="none")) as opened:
        yield opened


def test_a_match_takes_what_the_wish_names(realm):
    tailor, setting = Tailor(realm.tools, ASSETS), Setting.of(realm.world)
    for name, wish, description, code in [
        ("summon", "a wand that summons a cat", "Summon a cat.", "'Cat', '🐈'"),
        ("summon", "A drum that summons four frogs", "Summon a frog.", "'Frog', '🐸'"),
        ("summon", "summon an ice bear!", "Summon an ice bear.", "'Ice Bear', '🐻'"),
        ("summon", "a wand that summons a snark to help", "Summon a snark.", "'Snark', '🐾'"),
        (
            "disguise",
            "a ring that makes my target look like a frog",
            "Make the target look like a frog.",
            "🐸",
        ),
        (
            "shape_ground",
            "an ash wand that turns water to ice",
            "Turn the ground to ice where I point.",
            "'ice'",
        ),
        ("conjure", "a gold ring that gives me wood", "Give me wood.", "user['wood']"),
        ("steal", "a bow that steals health", "Steal health from the target.", "target['hp']"),
        ("inspire", "a helm that raises my courage", "Raise my courage for a while.", "'courage'"),
    ]:
        tool = tailor.fit(realm.tools.versions(name)[-1], {}, "✨", wish, setting).tool
        assert tool.description == description
        assert code in tool.source


def test_a_match_is_offered_as_the_thing_that_was_wished_for(realm):
    with closing(Forge(realm.tools, ASSETS)) as forge:
        best, *_ = forge.matches("a crystal ball that summons a fox", Setting.of(realm.world))
    assert (best.name, best.emoji) == ("Crystal Ball of Summoning", "🔮")
    assert (best.tool.description, best.proof.how) == ("Summon a fox.", "reused")


def test_a_wish_that_names_nothing_gets_the_tool_as_it_is(realm):
    tool = realm.tools.versions("summon")[-1]
    fitted = Tailor(realm.tools, ASSETS).fit(tool, {}, "🦉", "company, please", Setting.of(realm.world))
    assert fitted == (tool, "Summon", "🦉")


def test_every_power_has_a_title():
    powers = {path.stem for path in (ASSETS / "tools" / "powers").glob("*.py")}
    assert read_table(ASSETS / "tailoring.toml")["titles"].keys() == powers


def test_plain_words_name_their_tool_only_if_it_can_do_what_they_ask(realm):
    tailor, setting = Tailor(realm.tools, ASSETS), Setting.of(realm.world)
    wishes = ["gives me wood", "gives me wings", "heals me slowly over time", "hurts whoever hurts me"]
    cued = [[tool.name for tool, _ in tailor.cued(f"a ring that {wish}", setting)] for wish in wishes]
    assert cued == [["conjure"], [], ["regenerate"], ["thorns"]]
