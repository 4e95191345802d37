def shelter(world: World, user: Entity, radius: float) -> str:
    """Mend those who rest by a refuge, and keep wild creatures out of it."""
    world.show("ring", user, color="lightgreen")
    for soul in world.nearby(user, radius)[:12]:
        if soul.get("breed"):
            world.push(soul, user, radius)
            world.engage(soul, 4)
        elif "hp" in soul:
            soul["hp"] += 5
    return ""
