def thorns(world: World, user: Entity, damage: int = 4) -> str:
    """From now on, whenever I am hurt, hurt my attacker."""
    if any(held["name"] == "Thorns" for held in world.held(user)):
        world.refuse("You have thorns already.")
    world.make_law("Thorns", "falls", "hurt", {"damage": damage}, user, about="hp", seconds=1)
    return "Thorns sprout from your coat."
