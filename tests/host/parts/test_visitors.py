"""What becomes of a kiosk's visitors, in the shipped world on the real engine."""

from types import SimpleNamespace

import pytest

from game.engine.errors import Refusal
from game.engine.players import is_villager
from game.engine.records import Entity, Request
from game.host.options import Options
from game.host.parts import visitors
from game.host.parts.kiosks import Kiosks
from game.host.parts.visitors import LEFT_BY, STAYING, VISIT, Visitors
from game.host.realm import Realm
from game.protocol.visitors import Arrival, Guise
from tests.playing import until
from tests.saved_worlds import released_world

WATCHING = Arrival(kiosk=True)
COIN = 'def {}(world: World, user: Entity) -> str:\n    user["gold"] += 1\n    return "!"'


def guise(name):
    return Guise(name, "#a9704a", "#2e2338", "buns", "#dd5590", "crown")


class Fair:
    def __init__(self, realm):
        self.realm, self.world, self.visitors = realm, realm.world, Visitors(realm)

    def come(self, name, key="kiosk"):
        return self.visitors.arrive(key, Arrival(guise(name), kiosk=True, visit=name))

    def go(self, key="kiosk"):
        return self.visitors.arrive(key, WATCHING)

    def walk(self, soul):
        legs = next(each for each in self.world.held(soul) if each.binding.slot == "stick")
        assert self.realm.engine.use(soul, legs.id, {"direction": [0, 1]}).success

    def wish(self, soul, name, uses=0):
        engine, tool = self.realm.engine, name.lower()
        self.realm.tools.add_tool(COIN.format(tool), tags=["wished"])
        proof = {"how": "written", "effects": [], "caps": {}}
        forging = {"name": name, "emoji": "🪙", "tool": tool, "wish": "a coin", "proof": proof, "power": 0}
        made = engine.execute("forge_artifact", forging | {"stats": []}).message
        assert engine.execute("hand_over", {"gift": made, "soul": soul}).success
        for _ in range(uses):
            engine.advance(self.world.clock.time + 1.1)
            assert engine.use(soul, made, {}).success

    def forge(self, soul, name):
        """A tool is forged, and its artifact turned down."""
        forged = SimpleNamespace(tool=self.realm.tools.add_tool(COIN.format(name), tags=["wished"]))
        for listener in self.realm.master.wishes.on_answer:
            listener(Request(0, "wish", soul, "a coin"), forged)

    def holds(self, soul):
        return [each.name for each in self.world.held(soul)]

    def keepsakes(self):
        bound = (each for each in self.world.entities.values() if each.binding)
        return [each for each in bound if each.binding.tool == "take_keepsake"]


@pytest.fixture
def fair(village):
    with Realm(Options(village, model="none")) as realm:
        yield Fair(realm)


def test_a_visitor_stays_on_as_a_villager_and_the_next_one_may_take_its_best_artifact(fair):
    first = fair.come("Wren")
    assert fair.come("Wren") == first  # the link was down for a moment
    fair.wish(first, "Loved", uses=2)
    fair.wish(first, "Idle")
    second = fair.come("Otter")

    stayed, fresh = fair.world.entities[first], fair.world.entities[second]
    assert is_villager(stayed) and (stayed.name, stayed.look.hat) == ("Wren", "crown")
    assert {"Loved", "Idle", "Chat"} <= set(fair.holds(first)) and "Guide" not in fair.holds(first)
    assert (fresh.name, fresh.stats["wishes"], fresh.stats["gold"]) == ("Otter", 3, 10)

    [keepsake] = fair.keepsakes()
    assert keepsake.name == "Wren's Loved"
    with fair.realm.engine.upkeep():
        fair.world.update(second, x=keepsake.x, y=keepsake.y, motion=None)
    assert fair.realm.engine.use(second, keepsake.id, {}).success
    fair.realm.engine.advance(fair.world.clock.time + 2)
    assert not fair.realm.engine.use(second, keepsake.id, {}).success
    [copy] = [each for each in fair.world.held(second) if each.name == "Loved"]
    assert copy.binding.reach == "local" and fair.realm.engine.use(second, copy.id, {}).success


def test_the_attract_mode_tells_what_an_earlier_visitor_won(fair):
    fair.wish(fair.come("Wren"), "Loved")
    watcher = fair.go()
    server = SimpleNamespace(guests={watcher: SimpleNamespace(gaze=None)})
    kiosks = Kiosks(SimpleNamespace(realm=fair.realm, server=server))
    seen = (kiosks.spotlight(watcher, {}) for _ in range(200))
    assert {(each.name, each.wish) for each in seen if each.wish} == {("Wren", "Loved")}


def test_one_who_did_nothing_leaves_nothing(fair):
    fair.come("Scout")  # the first to come discovers the land round about
    fair.go()
    before = len(fair.world.entities), len(fair.world.players)
    soul = fair.come("Wren")
    fair.go()
    assert soul not in fair.world.entities
    assert (len(fair.world.entities), len(fair.world.players)) == before


def test_only_the_latest_visitors_and_a_few_keepsakes_remain(fair):
    sizes = []
    for number in range(STAYING + 3):
        fair.wish(fair.come(f"Guest{number}"), f"Coin{number}")
        fair.go()
        sizes.append(len(fair.world.entities))
    names = [soul.name for soul in fair.world.souls() if VISIT in soul.stats]
    assert names == [f"Guest{number}" for number in range(3, STAYING + 3)]
    assert len({(each.x, each.y) for each in fair.keepsakes()}) == len(fair.keepsakes()) == 6
    assert sizes[-1] == sizes[-3]


def test_an_open_wish_goes_with_its_visitor(fair):
    fair.realm.master.wishes.ask(fair.come("Wren"), "a wand")
    fair.go()
    assert not fair.world.requests


def test_the_visitor_of_a_silent_kiosk_is_seen_off_in_time(fair):
    fair.realm.minds.leave(fair.come("Wren"))
    assert fair.visitors.abandoned(5) == []
    fair.realm.engine.advance(fair.world.clock.time + 6)
    assert fair.visitors.abandoned(5) == ["kiosk"]


def test_a_kiosk_and_a_player_never_take_each_others_souls(fair):
    own = fair.visitors.arrive("player", Arrival())
    with pytest.raises(Refusal, match="a player's own"):
        fair.go("player")
    assert fair.world.entities[own].player
    fair.go()
    with pytest.raises(Refusal, match="a kiosk's"):
        fair.visitors.arrive("kiosk", Arrival())


def test_a_name_that_is_taken_gets_a_numeral_and_a_guise_is_put_on_once(fair):
    soul = fair.visitors.arrive("one", Arrival(guise("Boots")))
    assert fair.world.entities[soul].name == "Boots II"
    assert any("Boots II" in line.text for line in fair.world.chronicle.values())
    fair.realm.engine.execute("dress", {"target": soul})
    won = fair.world.entities[soul].look
    fair.visitors.arrive("one", Arrival(guise("Boots")))
    assert fair.world.entities[soul].look == won
    fair.visitors.arrive("one", Arrival(guise("Wren")))
    assert (fair.world.entities[soul].name, fair.world.entities[soul].look.hat) == ("Wren", "crown")


@pytest.mark.parametrize("kind", ["released", "bare"])
def test_visitors_stay_on_in_other_worlds_too(kind, tmp_path):
    (prompt := tmp_path / "room.txt").write_text(
        "CREATE TOOL name='create_location'\n"
        """EXECUTE TOOL name='create_location' args='{"name": "Hall", "description": "Bare."}'"""
    )
    folder = released_world(tmp_path) if kind == "released" else tmp_path / "room"
    with Realm(Options(folder, None if kind == "released" else prompt, model="none")) as realm:
        fair = Fair(realm)
        soul = fair.come("Minnow")
        fair.walk(soul)
        fair.go()
        assert is_villager(fair.world.entities[soul]) and fair.world.entities[soul].name == "Minnow"


def test_a_kiosk_crowds_out_only_its_own_visitors_and_their_keepsakes(fair, monkeypatch):
    monkeypatch.setattr(visitors, "STAYING", 1)
    wren = fair.come("Wren", "quiet")
    fair.wish(wren, "Loved")
    fair.go("quiet")
    for number in range(7):
        fair.wish(fair.come(f"Guest{number}", "busy"), f"Coin{number}")
    fair.go("busy")
    assert [soul.name for soul in fair.world.souls() if VISIT in soul.stats] == ["Wren", "Guest6"]
    assert "Wren's Loved" in [each.name for each in fair.keepsakes()]


def sweep(visitors):
    visitors.sweep()
    until(lambda: visitors.step() or not visitors.sweeping)


def test_a_kiosk_sweeps_away_only_the_tools_that_were_forged_for_its_own_visitors(village, monkeypatch):
    monkeypatch.setattr(visitors, "TOOLS_KEPT", 0)
    with Realm(Options(village, model="none")) as realm:
        fair = Fair(realm)
        fair.forge(fair.visitors.arrive("player", Arrival()), "players")
        fair.forge(fair.come("Wren", "other"), "wrens")
        fair.forge(fair.come("Otter"), "otters")
    with Realm(Options(village, model="none")) as realm:
        fair = Fair(realm)
        fair.go()
        sweep(fair.visitors)
        until(lambda: "otters" not in realm.tools)
        fair.forge(fair.visitors.arrive("player", Arrival()), "otters")  # the name is free again
        fair.come("Minnow")
        fair.go()
        sweep(fair.visitors)
        realm.keeper.export(village / "after.zip").result()
        assert {tool.name for tool in realm.tools.list_tools(["wished"])} == {"players", "wrens", "otters"}


def test_a_visitor_who_moves_on_takes_nothing_that_is_a_players(fair, monkeypatch):
    monkeypatch.setattr(visitors, "STAYING", 1)
    world, player = fair.world, fair.visitors.arrive("player", Arrival())
    fair.wish(player, "Heirloom")
    [heirloom] = [each.id for each in world.held(player) if each.kept]
    fair.walk(wren := fair.come("Wren"))
    fair.go()
    with fair.realm.engine.upkeep():
        for name, holder in (("stool", player), ("chest", ""), ("sign", "")):
            world.put(Entity(name, world.next_number(), "thing", name, holder=holder, stats={LEFT_BY: wren}))
        world.update(heirloom, holder="chest")
    fair.walk(fair.come("Otter"))
    fair.go()
    assert {wren, "sign", "stool", "chest", heirloom} & set(world.entities) == {"stool", "chest", heirloom}


def test_no_tool_can_make_a_players_soul_pass_for_a_visitors(fair):
    soul = fair.visitors.arrive("friend", Arrival())
    fair.realm.tools.add_tool(
        'def brand(target: Entity) -> None:\n    target["kiosk_visit"] = target["kiosk_name"] = "x"'
    )
    assert fair.realm.engine.execute("brand", {"target": soul}).success
    fair.realm.minds.leave(soul)
    assert fair.visitors.abandoned(0) == []
    assert fair.visitors.arrive("friend", Arrival()) == soul
