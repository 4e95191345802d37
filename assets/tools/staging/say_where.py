import math

WAYS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"]


def say_where(world: World, player: Entity, subject: Entity) -> str:
    """Put in words where something is, as seen from a player."""
    if subject["place"] != player["place"]:
        return f"in {world.place(subject['place'])['name']}"
    across, down = subject["x"] - player["x"], subject["y"] - player["y"]
    steps = math.hypot(across, down)
    if steps < 7:
        return f"close to {player['name']}"
    return f"{5 * round(steps / 5)} steps to the {WAYS[round(math.atan2(down, across) / math.pi * 4) % 8]}"
