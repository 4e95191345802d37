def shine(world: World, user: Entity, color: str = "gold") -> str:
    """Make a glowing light that drives away the dark."""
    world.spawn("Light", {"emoji": "🌟", "glow": color}, user["x"], user["y"])
    return "A light hangs in the air."
