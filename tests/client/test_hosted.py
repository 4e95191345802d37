"""The window against the real launcher, server, engine and sandbox, in the shipped world."""

import math
import threading

import pygame

from game.client.sheets.card import Card
from game.client.sheets.composer import Composer
from game.host.options import Options
from game.host.realm import Realm
from game.server.gate import HOST_KEY
from tests.scripted_model import ScriptedModel

# The first words of the composer wish for healing, so it must heal too.
BODY = (
    ') -> str:\n    """Find a coin."""\n    user["gold"] += 1\n    user["hp"] += 1\n    return "A coin!"\n```'
)


def walk(player, start, stop):
    """How far the soul went."""
    x, y = player.me.x, player.me.y
    start()
    player.until(lambda: math.dist((x, y), (player.me.x, player.me.y)) > 1)
    stop()
    player.until(lambda: not player.me.heading)
    return player.me.x - x, player.me.y - y


def tap_empty_ground(player, tiles):
    """Villagers wander, and a tap on one would greet it."""
    view = player.visit.view
    tile = max(
        filter(view.is_open, tiles),
        key=lambda tile: min(math.dist(tile, each.tile) for each in view.figures.values()),
    )
    player.tap(player.tile(*tile))
    return tile


def test_the_soul_walks_by_stick_keys_and_tap_and_a_second_window_sees_it(village, open_window):
    host = open_window(Options(village, model="none", port=0))
    ticket = host.shell.launcher.host(None)
    host.enter(lambda: ticket)
    guest = open_window(Options())
    guest.enter(lambda: guest.shell.launcher.join(ticket.url))
    assert (host.visit.host, guest.visit.host) == (True, False)

    x, y = host.locate("stick")
    push = x, y + 40
    _, down = walk(
        host, lambda: host.finger(pygame.FINGERDOWN, push), lambda: host.finger(pygame.FINGERUP, push)
    )
    _, up = walk(host, lambda: host.key("w", [pygame.KEYDOWN]), lambda: host.key("w", [pygame.KEYUP]))
    assert down > 0.9 and up < -0.9
    west = tap_empty_ground(host, [(x, y) for x in (-3, -2, -5) for y in (2, 1, 0)])
    host.until(lambda: host.me.tile == west)
    guest.until(lambda: guest.visit.view.figures[host.me.entity.id].tile == west)

    east = tap_empty_ground(guest, [(x, y) for x in (3, 2, 5) for y in (1, 2, 0)])
    host.until(lambda: host.visit.view.figures[guest.me.entity.id].tile == east)

    host.tap("menu", "option/Leave this world", "option/Close the world")
    guest.until(lambda: "closed" in guest.visit.trouble)


def about_the_coin(schema):
    """An answer that fits whatever the Game Master asks, and claims that the user gains gold."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: about_the_coin(part) for name, part in schema["properties"].items()}
    if schema["type"] == "array":
        return [deed for deed in schema["items"].get("enum", []) if "gold" in deed][:1]
    return {"string": "Lucky Coin", "boolean": True}.get(schema["type"], 1)


def test_a_wish_composed_by_touch_becomes_a_button_that_works(village, open_window, monkeypatch):
    seen_streaming = threading.Event()

    def stream():
        yield "```python\ndef lucky_coin(world: World, user: Entity"
        seen_streaming.wait(10)
        yield BODY

    def answer(request):
        shape = request.get("response_format")
        return about_the_coin(shape["json_schema"]["schema"]) if shape else stream()

    with ScriptedModel(answer) as model:
        monkeypatch.setenv("OPENAI_API_BASE", model.url)
        player = open_window(Options(village, model="openai:scripted", port=0)).enter()
        before = set(player.zones)
        player.tap("wish")
        player.until(lambda: isinstance(player.sheet, Composer))
        while "composer/wish" not in player.zones:
            player.tap(next(name for name in player.zones if name.startswith("word/")))
        wish = player.sheet.sentence.text
        player.tap("composer/wish")
        player.until(lambda: player.visit.forging and "def " in player.visit.forging.source, seconds=30)
        assert player.visit.forging.wish == wish
        seen_streaming.set()
        player.until(lambda: isinstance(player.sheet, Card) and "close" in player.zones, seconds=30)
        assert player.sheet.action.how == "written"
        player.tap(next(name for name in player.zones if name.startswith("card/")))

        def new_buttons():
            return [name for name in player.zones if name.startswith("use/") and name not in before]

        player.until(new_buttons)
        gold = player.me.number("gold")
        player.tap(*new_buttons())
        player.until(lambda: player.me.number("gold") == gold + 1)


def test_far_from_the_well_the_wish_button_stays_tells_the_way_and_sets_off(village, open_window):
    with Realm(Options(village, model="none")) as realm:
        soul, engine = realm.engine.join(HOST_KEY), realm.engine
        with engine.upkeep():
            engine.world.update(soul, x=-60, y=59, motion=None)
    player = open_window(Options(village, model="none", port=0)).enter()
    player.play.acting.start(*player.visit.in_slot("wish"))
    assert "wish" in player.zones
    assert ("told", "Wishing Well is 85 steps to the north-east.") in player.notices
    player.until(lambda: player.me.x > -59)
