def give_legs(world: World, target: Entity) -> str:
    """Let a newborn soul find its way about."""
    world.make_artifact("Legs", "🦶", "walk_to", holder=target, cooldown=0, slot="ground", range=40)
    return f"{target['name']} can walk."
