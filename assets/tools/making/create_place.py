def create_place(
    world: World, name: str, floor: str, description: str = "", size: list[int] | None = None
) -> str:
    """Make a place: a room of a given width and height, or else endless land."""
    return world.make_place(name, floor, description, size)
