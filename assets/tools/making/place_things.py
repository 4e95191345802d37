def place_things(
    world: World,
    name: str,
    look: dict,
    at: list[list[int]],
    stands_on: str = "",
    description: str = "",
    place: str = "",
) -> str:
    """Set a piece of scenery on each of some tiles. A solid terrain for it to stand on keeps souls out."""
    for x, y in at:
        thing = world.spawn(name, look, x, y, place=place, fixed=True)
        thing["description"] = description
        if stands_on:
            world.set_tile(x, y, stands_on, place)
    return f"{name} is in place."
