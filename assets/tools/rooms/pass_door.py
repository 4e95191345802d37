def pass_door(world: World, target: Entity, to: str) -> str:
    """Take a player who steps into a doorway to the place beyond."""
    if target["player"]:
        world.move(target, 0, 0, to)
        world.record("moved", f"{target['name']} goes to {world.place(to)['name']}.", "🚪", target)
    return ""
