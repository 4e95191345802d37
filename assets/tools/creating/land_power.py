def land_power(world: World, tile: Tile, radius: float, power: str, bound: dict) -> str:
    """Use a power on whoever is round a spot, except wild creatures."""
    for other in world.nearby(tile, radius):
        if not other.get("breed"):
            world.run(power, target=other, **bound)
    return ""
