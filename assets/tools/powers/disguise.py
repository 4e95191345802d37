def disguise(world: World, user: Entity, target: Entity, emoji: str = "🐷") -> str:
    """Make the target look like a pig."""
    world.set_look(target, emoji)
    return f"{target['name']} looks different."
