def keep_pattern(world: World, artifact: Entity, args: dict) -> str:
    """Bind the last arguments to an artifact, and let the Game Master hold it as a pattern."""
    world.bind(artifact, args)
    world.give(artifact, world.find("master") or {})
    return artifact["id"]
