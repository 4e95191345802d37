def take_prize(world: World, user: Entity, prize: Entity, credits: bool) -> str:
    """Make a wished artifact its wisher's own. With credits, that counts towards the story's goals."""
    world.give(prize, user)
    world.show("burst", user, color="gold", emoji="✨")
    world.record("wish", f"{user['name']} was granted {prize['name']}.", "🌠")
    if credits:
        world.run("credit", soul=user, deed="wish")
    return f"{prize['name']} is yours."
