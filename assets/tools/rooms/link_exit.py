DOORWAYS = {"north": (0, -4), "south": (0, 4), "east": (7, 0), "west": (-7, 0)}


def link_exit(world: World, fromLocationId: str, direction: str, toLocationId: str) -> str:
    """Put a door in one room that leads to another, and not back."""
    way, beyond = direction.strip().lower(), world.place(toLocationId)
    others = [each for each in world.place(fromLocationId)["exits"] if each not in DOORWAYS]
    x, y = DOORWAYS.get(way, ([5, -5, 3, -3][len(others) % 4], -4))
    world.add_exit(fromLocationId, way, toLocationId)
    door = world.make_law(beyond["name"], "step", "pass_door", {"to": beyond["id"]}, look="🚪", reach="world")
    world.move(door, x, y, fromLocationId)
    return f"A way leads {way} to {beyond['name']}."
