def add_building(
    world: World,
    name: str,
    look: dict,
    at: Tile,
    size: Tile,
    floor: str = "",
    walls: str = "wall",
    light: str = "#ffe2b8",
    icon: str = "🏠",
) -> str:
    """Put up a house or a cave with a place inside. With no floor it is solid, for passages to be carved."""
    across, down = size
    inside = world.make_place(name, walls, "", [2 * across + 3, 2 * down + 3])
    world.set_sky(light, icon, place=inside)
    if floor:
        world.run("paint", terrain=floor, at=[[0, 0]], size=size, square=True, place=inside)
    options = {"near": 2, "reach": "world", "cooldown": 0}
    way_in = world.make_artifact(name, look, "enter", {"place": inside, "at": [0, down - 1]}, **options)
    world.move(way_in, at[0], at[1])
    outside = {"place": way_in["place"], "at": [at[0], at[1] + 1]}
    way_out = world.make_artifact("Way out", {"emoji": "🚪", "size": 1.2}, "enter", outside, **options)
    world.move(way_out, 0, down + 1, inside)
    return inside
