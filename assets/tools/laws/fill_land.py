import math
import random


def fill_land(
    world: World, tile: Tile, landmarks: list[str], on: list[str], beyond: int, chance: float
) -> str:
    """Now and then, set a landmark on a patch of old paving in newly discovered land."""
    x, y = tile[0] + random.randint(-5, 5), tile[1] + random.randint(-5, 5)
    if random.random() < chance and math.hypot(x, y) > beyond and world.tile(x, y) in on:
        world.run("paint", terrain="stone", at=[[x, y]], size=[2, 1])
        world.run("set_down", pattern=random.choice(landmarks), tile=[x, y])
    return ""
