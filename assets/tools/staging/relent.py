def relent(world: World, user: Entity, player: str, until: float) -> str:
    """Have a foe that the Game Master sent give up, when its time is over or its player is nearly beaten."""
    prey = world.find(player)
    if not prey or prey.get("away") or world.time() > until or prey["hp"] < prey["max_hp"] / 4:
        return world.run("vanish")
    return ""
