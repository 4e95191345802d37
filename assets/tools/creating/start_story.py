def start_story(world: World, soul: Entity) -> str:
    """Give its first goal to a player who arrived before the world had any."""
    if not soul.get("quest"):
        world.run("next_goal", soul=soul)
    return world.run("guide", user=soul)
