import math


def flee(world: World, user: Entity, within: int = 5) -> str:
    """Run from the nearest player."""
    for soul in world.players(user, within)[:1]:
        across, down = user["x"] - soul["x"], user["y"] - soul["y"]
        gap = math.hypot(across, down) or 1
        world.walk_to(user, user["x"] + 5 * across / gap, user["y"] + 5 * down / gap, "speed")
    return ""
