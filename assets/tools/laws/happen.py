import math
import random


def happen(world: World, user: Entity, events: list[dict]) -> str:
    """Bring the next of some events upon a player who is out of doors. Creatures keep out of the village."""
    turn = user["events_brought"] = user.get("events_brought", -1) + 1
    event = events[turn % len(events)]
    outdoors = [soul for soul in world.players(user) if soul["place"] == world.place()["id"]]
    if "creatures" in event:
        outdoors = [soul for soul in outdoors if math.hypot(soul["x"], soul["y"]) > 28]
    if not outdoors:
        return ""
    soul = random.choice(outdoors)
    spots = [
        [soul["x"] + random.choice([-6, -5, 5, 6]), soul["y"] + random.randint(-3, 3)] for _ in range(12)
    ]
    spots = [spot for spot in spots if world.is_open(spot[0], spot[1])]
    if spots and len([other for other in world.nearby(soul, 20) if other.get("breed")]) < 6:
        for creature in event.get("creatures", []):
            world.run("release", creature=creature, tile=random.choice(spots))
        if "pattern" in event:
            world.run("set_down", pattern=event["pattern"], tile=spots[0], seconds=100)
            world.show("burst", spots[0], color="gold", emoji=event["emoji"])
        world.record("event", event["news"], event["emoji"], soul)
        world.tell(soul, f"{event['emoji']} {event['news']}")
    return ""
