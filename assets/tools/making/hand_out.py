def hand_out(world: World, soul: Entity, pattern: str, instead_of: str = "") -> str:
    """Give a soul a copy of a pattern, unless it has one. Returns the name of what it was given."""
    made = world.copy(pattern)
    alike = [held for held in world.held(soul) if held.get("tool") == made.get("tool")]
    if pattern in [held["name"] for held in alike]:
        world.remove(made)
        return ""
    for held in alike:
        if held["name"] == instead_of:
            world.remove(held)
    world.give(made, soul)
    return pattern
