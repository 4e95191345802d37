def lend_twin(world: World, power: Entity, soul: Entity) -> str:
    """Give a soul the twin of a new artifact, so that players see what it does. Returns the soul's name."""
    made = world.workings(power)
    if made["trigger"]:  # a charm works by itself, so there is nothing to show
        return ""
    twin = world.make_artifact(
        power["name"], world.look(power), made["tool"], None, soul, power["description"]
    )
    world.run("graft", artifact=twin, workings=made)
    if not soul.get("breed"):
        world.set_goal(soul, f"try out {power['name']}", made["tool"], seconds=180, times=2)
    return soul["name"]
