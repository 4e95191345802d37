import msgspec
import pygame
import pytest

from game.client.controls.parameters import parameters_of
from game.client.sheets.picker import shortfall
from game.protocol import Result
from tests.client.samples import action


def offer_only(world, player, only):
    world.emit("availableActions", [only])
    player.until(lambda: len(player.visit.actions) == 1)


def test_a_target_out_of_range_is_walked_up_to_first(world, player):
    world.results["amble"] = Result(True, "", ["ada", 0, 0, world.now(), 25, -4, -1])
    player.tap("use/poke", player.entity("cy"))
    player.until(lambda: len(world.performed) == 2)
    assert world.performed == [("amble", {"spot": [-4, -1]}), ("poke", {"whom": "cy"})]


def test_a_target_that_is_never_reached_is_given_up_and_not_used(world, player):
    player.tap("use/poke", player.entity("cy"))
    player.until(lambda: player.notices)
    assert player.notices == [("refused", "There is no way to Cy from here.")]
    assert {name for name, _ in world.performed} == {"amble"}


def test_with_no_way_to_walk_a_far_target_is_refused_and_aiming_goes_on(world, player):
    offer_only(world, player, action("Poke", details={"range": 4.0}, whom={"format": "entity"}))
    player.tap("use/poke", player.entity("cy"))
    assert player.notices == [("refused", "That is too far away.")]
    assert "aim/cancel" in player.zones


def test_a_tap_on_a_person_offers_what_can_be_used_on_them(world, player):
    player.tap(player.entity("bo"))
    assert [name for name in player.zones if name.startswith("beside/")] == ["beside/poke"]
    player.tap("beside/poke")
    player.until(lambda: ("poke", {"whom": "bo"}) in world.performed)


def test_a_tap_on_water_offers_what_can_be_used_there_and_the_next_tap_uses_it_again(world, player):
    offer_only(world, player, action("Dig", details={"range": 9.0}, where={"format": "tile"}))
    player.shell.settings.show_stick = False
    player.tap(player.tile(-7, 4), "beside/dig", player.tile(1, -1), player.tile(-8, 3))
    player.until(lambda: len(world.performed) == 2)
    assert world.performed == [("dig", {"where": [-7, 4]}), ("dig", {"where": [-8, 3]})]


def test_a_tap_on_a_treetop_means_the_tree(world, player):
    offer_only(world, player, action("Dig", details={"range": 30.0}, where={"format": "tile"}))
    world.change(motions=[["ada", -9, -13, world.now(), 0]])
    player.until(lambda: player.me.tile == (-9, -13))
    player.step(2)
    player.tap(player.tile(-9, -11), "beside/dig")
    player.until(lambda: world.performed)
    assert world.performed == [("dig", {"where": [-9, -10]})]


def test_an_artifact_that_is_nearly_ready_is_waited_for(world, player):
    player.tap("use/dig")
    ready_at = world.now() + 0.6
    offer_only(
        world, player, action("Dig", details={"range": 3.0, "ready_at": ready_at}, where={"format": "tile"})
    )
    player.tap(player.tile(1, 0))
    player.until(lambda: world.performed)
    assert world.now() > ready_at - 0.15


def test_a_list_of_prices_says_what_the_soul_lacks(player):
    labels = [
        "Net · 20 shells, 5 breath",
        "Hook · 12 shells",
        "Sell for 99 shells · 1 breath",
        "Nap · 30 minutes",
    ]
    lacking = [shortfall(player.visit.view, label) for label in labels]
    assert lacking == ["You lack 8 shells", "", "", ""]


def test_each_of_several_questions_has_its_own_title(world, player):
    offer_only(world, player, action("Swap", give={"enum": ["figs"]}, ask_for={"enum": ["nuts"]}))
    player.tap("use/swap")
    first = player.sheet._title
    player.tap("option/Figs")
    assert (first, player.sheet._title) == ("Swap: give", "Swap: ask for")


def test_an_entity_a_tile_and_a_direction_are_each_aimed_at_by_one_tap(world, player):
    player.tap("use/poke", player.entity("ada"))
    player.tap("use/dig", player.tile(2, -2))
    player.tap("use/puff", player.tile(-3, -3))
    player.until(lambda: len(world.performed) == 3)
    assert world.performed == [
        ("poke", {"whom": "ada"}),
        ("dig", {"where": [2, -2]}),
        ("puff", {"way": [-1, -1]}),
    ]


def test_aiming_can_be_cancelled_and_done_by_keys(world, player):
    player.tap("use/poke", "aim/cancel")
    for key in ("2", "escape", "2", "2", "3", "up", "return"):
        player.key(key)
    player.until(lambda: len(world.performed) == 2)
    assert world.performed == [("poke", {"whom": "bo"}), ("dig", {"where": [-1, -1]})]


def test_an_entity_of_another_kind_is_no_target(world, player):
    offer_only(world, player, action("Lift", what={"format": "entity", "kind": "thing"}))
    player.tap("use/lift", player.entity("bo"), player.entity("hearth"))
    player.until(lambda: world.performed)
    assert world.performed == [("lift", {"what": "hearth"})]


def test_each_required_parameter_is_asked_for_by_taps_alone(world, player):
    schema = {
        "kind": {"enum": ["mint", "nettle"]},
        "hot": {"type": "boolean"},
        "cups": {"type": "integer", "minimum": 1, "maximum": 9},
        "price": {"type": "integer", "minimum": 5},
        "label": {"type": "string", "maxLength": 2},
    }
    brew = action("Brew", **schema, spare={"type": "string"})
    brew.parameters["required"].remove("spare")
    offer_only(world, player, brew)
    player.tap("use/brew", "option/Nettle", "option/No")
    player.tap(player.frames.fingers.zone("slider").rect.move(-2, 0).midright, "less", "done")
    player.tap("key/4", "done", "key/2", "done")
    player.tap("key/shift", "key/H", "key/i", "key/x", "done")
    player.until(lambda: world.performed)
    assert world.performed == [
        ("brew", {"kind": "nettle", "hot": False, "cups": 8, "price": 42, "label": "Hi"})
    ]


def test_typed_text_is_sent_as_it_was_typed_and_does_not_walk(world, player):
    player.tap("use/shout")
    player.key("w")
    player.post(pygame.TEXTINPUT, text="<b>pygame-gui.OK\0\u200b %{x}")
    player.key("return")
    player.until(lambda: world.performed)
    assert world.performed == [("shout", {"words": "<b>pygame-gui.OK %{x}"})]


def test_a_tap_on_a_fixture_walks_up_to_it_and_uses_it(world, player):
    assert "use/gate" not in player.zones
    world.results["amble"] = Result(True, "", ["ada", 0, 0, world.now(), 25, 4, -2])
    player.tap(player.entity("gate"))
    player.until(lambda: len(world.performed) == 2)
    assert world.performed == [("amble", {"spot": [4, -2]}), ("gate", {})]
    assert "use/gate" in player.zones


def test_a_cooldown_from_the_ack_holds_the_next_use_back(world, player):
    world.results["hum"] = Result(True, "You hum.", None, ready_at=world.now() + 30)
    player.tap("use/hum")
    player.until(lambda: player.notices == [("done", "You hum.")])
    player.tap("use/hum")
    assert player.notices[-1][0] == "refused"
    assert len(world.performed) == 1


@pytest.mark.parametrize(
    ("schema", "kinds"),
    [
        ({"properties": 3, "required": "x"}, []),
        ({"properties": {"x": True}, "required": ["x", "y"]}, ["text"]),
        (
            {"properties": {"x": {"type": "number", "minimum": "a", "maximum": 1e400}}, "required": ["x"]},
            ["number"],
        ),
        ({"properties": {"x": {"format": ["tile"], "maxLength": -1}}, "required": ["x"]}, ["text"]),
    ],
)
def test_an_odd_schema_still_gives_questions_that_can_be_asked(schema, kinds):
    odd = msgspec.structs.replace(action("Odd"), parameters=schema)
    assert [parameter.kind for parameter in parameters_of(odd)] == kinds
