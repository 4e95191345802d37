"""Talking to a villager by touch, in the shipped world."""

from game.client.sheets.card import Card
from game.host.options import Options
from game.host.realm import Realm


def test_a_player_taps_talk_then_a_villager_then_a_reply(village, open_window):
    with Realm(Options(village, model="none")) as realm, realm.engine.upkeep():
        villager = realm.world.update(realm.world.named("Marigold")[0].id, busy_until=60.0)
    player = open_window(Options(village, model="none", port=0))
    player.enter(lambda: player.shell.launcher.host(None))
    [talk] = [action for action in player.visit.in_slot("bar") if action.name == "Talk"]
    player.tap(next(zone for zone in player.zones if talk.artifact_id in zone), player.entity(villager.id))
    player.until(lambda: isinstance(player.sheet, Card) and "card/Insult" in player.zones)
    player.tap("card/Insult")
    player.until(lambda: any("called Marigold a turnip" in line.text for line in player.visit.view.chronicle))
