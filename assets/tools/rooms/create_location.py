def create_location(world: World, name: str, description: str) -> str:
    """Make a room."""
    return world.make_place(name, "floor", description, [15, 9])
