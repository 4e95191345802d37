import math


def release(world: World, creature: str, tile: Tile, place: str = "", level: int = 0) -> str:
    """Let a wild creature loose. Unless it is given a level, it is the stronger the farther from home."""
    level = level or min(30, 1 + int(math.hypot(tile[0], tile[1]) / 45))
    wild = world.copy(creature, "soul")
    wild["level"] = level
    wild["hp"] = wild["max_hp"] = round(wild["max_hp"] * (0.7 + 0.3 * level))
    if level > 1:
        wild["name"] = f"{creature} Lv {level}"
    world.move(wild, tile[0], tile[1], place)
    return wild["id"]
