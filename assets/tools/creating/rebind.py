def rebind(world: World, artifact: Entity, args: dict) -> str:
    """Bind new arguments to an artifact or a law."""
    world.bind(artifact, args)
    return f"{artifact['name']} is rebound."
