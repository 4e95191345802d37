def move_soul(world: World, soulId: str, targetLocationId: str) -> str:
    """Go through one of this room's exits."""
    soul, there = world.find(soulId), world.place(targetLocationId)
    if not soul or there["id"] not in world.place(soul["place"])["exits"].values():
        world.refuse(f"No way leads to {there['name']} from here.")
        return ""
    world.move(soul, 0, 0, there["id"])
    world.record("moved", f"{soul['name']} goes to {there['name']}.", "🚪", soul)
    return f"{there['name']}. {there['description']}"
