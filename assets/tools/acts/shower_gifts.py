import random


def shower_gifts(world: World, player: Entity, thing: str, name: str, gain: dict) -> str:
    """Rain small gifts round a player, to reward hard work or a goal met, or to help one who is poor."""
    tiles = [[player["x"] + dx, player["y"] + dy] for dx in range(-4, 5) for dy in range(-3, 4) if dx or dy]
    tiles = [t for t in random.sample(tiles, 24) if world.is_open(t[0], t[1], player["place"])][:8]
    terms, look = {key: gain[key] for key in ("stat", "amount", "briefly")}, {"emoji": thing, "size": 0.6}
    for x, y in tiles:
        gift = world.make_law(name, "step", "pick_up", terms, look=look, reach="world")
        world.move(gift, x, y, player["place"])
        world.show("sparkle", gift, color="gold")
        world.later(90, "vanish", user=gift)
    if not tiles:
        world.refuse("There is no open ground for it.")
    return f"{name} falls round {player['name']}. Each one holds {gain['amount']} {gain['stat']}."
