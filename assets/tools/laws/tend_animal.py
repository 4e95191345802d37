def tend_animal(world: World, target: Entity, gains: dict) -> str:
    """Let a tame animal that has been hurt rest from now on, as a player does."""
    if target["player"] or target.get("breed"):
        return ""
    tools = [held.get("tool") for held in world.held(target)]
    if "call_out" in tools and "recover" not in tools:
        world.make_law("Rest", "every", "recover", {"gains": gains}, target, seconds=4, reach="world")
    return ""
