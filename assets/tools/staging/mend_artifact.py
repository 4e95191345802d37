def mend_artifact(world: World, artifact: Entity, power: Entity) -> str:
    """Put a newly written tool into an artifact that was set aside."""
    world.run("graft", artifact=artifact, workings=world.workings(power))
    world.remove(power)
    if artifact["holder"]:
        world.tell(world.find(artifact["holder"]) or {}, f"🔧 {artifact['name']} works again.")
    return f"{artifact['name']} is mended."
