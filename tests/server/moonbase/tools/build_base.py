def build_base(world: World) -> str:
    """Make the moon."""
    world.define_stat("charge", "🔋", "lime", weight=1, low=0, high=50, start=20, show="bar")
    world.define_stat("thrust", start=8, show="hidden")
    world.define_terrain("regolith", "#99999f", "sand")
    world.define_terrain("crater", "#55555f", "cracks")
    world.make_place("Moon", "regolith")
    world.spawn("Dish", "📡", 6, 2)
    world.make_law("Landing", "join", "land", reach="world")
    return ""
