def lay_trap(world: World, user: Entity, tile: Tile, damage: int = 15) -> str:
    """Lay a trap that hurts whoever steps on it."""
    trap = world.make_law("Trap", "step", "hurt", {"damage": damage}, look="🪤", seconds=2)
    world.move(trap, tile[0], tile[1])
    return "The trap is set."
