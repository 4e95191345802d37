def summon(world: World, user: Entity, name: str = "Owl", emoji: str = "🦉") -> str:
    """Summon an owl."""
    world.spawn(name, emoji, user["x"] + 1, user["y"], kind="soul")
    return f"{name} appears."
