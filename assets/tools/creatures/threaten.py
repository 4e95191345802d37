def threaten(world: World, user: Entity, tile: Tile, damage: int, radius: float, emoji: str) -> str:
    """Mark the ground round a spot, and strike it a second later."""
    steps = range(-int(radius), int(radius) + 1)
    for dx in steps:
        for dy in steps:
            if dx * dx + dy * dy <= radius * radius:
                world.show("warn", [tile[0] + dx, tile[1] + dy], color="red")
    world.later(1, "land_blow", tile=tile, damage=damage, radius=radius, emoji=emoji)
    return ""
