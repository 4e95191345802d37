import random


def name_land(
    world: World, player: Entity, spot: Tile, goods: list[str], scenery: str, creature: str, name: str
) -> str:
    """Name the new land that a player has just discovered or explored, and fill it with life."""
    place = player["place"]
    world.run("mark_land", name=name, emoji=scenery, tile=spot, place=place, radius=10)
    tiles = [[spot[0] + dx, spot[1] + dy] for dx in range(-8, 9, 2) for dy in range(-6, 7, 2) if dx or dy]
    tiles = [tile for tile in random.sample(tiles, 30) if world.is_open(tile[0], tile[1], place)]
    for x, y in tiles[3:11]:
        look = {"emoji": scenery, "size": random.choice([0.7, 1, 1.3])}
        world.spawn("Scenery", look, x, y, place=place, fixed=True)
    for x, y in tiles[1:3]:
        world.spawn(f"Native of {name}", {"emoji": creature, "size": 0.9}, x, y, "soul", place)["speed"] = 1.5
    for tile in tiles[:1]:
        world.run("bury", tile=tile, place=place, loot=dict.fromkeys(goods[:1], 8))
    return f"The land that {player['name']} found is named {name}, and something is hidden in it."
