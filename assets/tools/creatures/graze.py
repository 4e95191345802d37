def graze(world: World, user: Entity, eats: list[str], leaves: str) -> str:
    """Eat one tile of a crop close by."""
    for dx in range(-3, 4):
        for dy in range(-3, 4):
            x, y = user["x"] + dx, user["y"] + dy
            if world.tile(x, y) in eats:
                world.move(user, x, y)
                world.set_tile(x, y, leaves)
                world.say(user, "Munch!")
                return ""
    return ""
