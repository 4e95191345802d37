def land(world: World, target: Entity) -> str:
    """Set a new robot down."""
    world.set_look(target, "🤖")
    world.move(target, 4, 4)
    world.make_artifact("Zapper", "🔋", "zap", holder=target, cooldown=0)
    world.make_artifact("Warp drive", "🚀", "warp", holder=target, cooldown=0, range=500)
    world.make_artifact("Wheels", "🛞", "roll", holder=target, cooldown=0, slot="stick")
    return ""
