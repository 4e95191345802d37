def appraise(world: World, user: Entity, target: Entity) -> str:
    """Tell me how much health and gold the target has."""
    return f"{target['name']} has {target['hp']} health and {target['gold']} gold."
