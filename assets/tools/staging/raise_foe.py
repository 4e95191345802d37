# Each with its health, damage, size and speed. All are slower than a player.
MIGHT = {"small": (12, 4, 0.75, 3), "strong": (42, 8, 1.25, 2.8), "giant": (110, 13, 2.2, 2)}


def raise_foe(
    world: World, player: Entity, name: str, emoji: str, might: str, tile: Tile, place: str, goods: list[str]
) -> str:
    """Make a wild creature that is a match for a player. It has no quarrel with villagers."""
    health, damage, size, speed = MIGHT[might]
    level = player.get("level", 1)
    health = round(health * (0.85 + 0.15 * level))
    foe = world.spawn(name, {"emoji": emoji, "size": size}, tile[0], tile[1], "soul", place)
    foe.update({"breed": name, "max_hp": health, "hp": health, "speed": speed, "level": 1 + level // 3})
    foe["description"] = f"A {might} creature, which the Game Master called up for {player['name']}."
    world.set_opinion(foe, None, -0.01)
    for each in world.players(player):
        world.set_opinion(foe, each, -1)
    blow = {"damage": damage, "radius": 1.5 if might == "giant" else 1, "emoji": "💥"}
    attack = world.make_artifact("Blow", "💥", "wind_up", blow, foe, cooldown=2.6, range=1.5)
    hurts = {"who": "target", "what": "stat", "name": "hp", "amount": -damage}
    world.certify(attack, {"how": "ready-made", "effects": [hurts], "caps": {}})
    spoils = {"loot": dict.fromkeys(goods[:1], damage // 2), "stardust": damage * 2 // 3}
    world.make_law("Defeat", "empties", "defeat", spoils, foe, "hp", reach="world")
    return foe["id"]
