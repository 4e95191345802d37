def graft(world: World, artifact: Entity, workings: dict) -> str:
    """Give an artifact the workings of another, or those that it once had."""
    keys = ("tool", "version", "cooldown", "cost", "range")
    world.refit(artifact, **{key: workings[key] for key in keys})
    world.bind(artifact, workings["args"])
    if workings["proof"]:
        world.certify(artifact, workings["proof"])
    return ""
