def grow_flowers(world: World, user: Entity, count: int = 4) -> str:
    """Create four tulips in a row."""
    for step in range(count):
        world.spawn("Tulip", "🌷", user["x"] + step, user["y"] + 1)
    return "Tulips spring up."
