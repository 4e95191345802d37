def shape_ground(world: World, user: Entity, tile: Tile, terrain: str = "sand") -> str:
    """Change the ground to sand where I point."""
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            world.set_tile(tile[0] + dx, tile[1] + dy, terrain)
    return f"The ground turns to {terrain}."
