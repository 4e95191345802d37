def list_exits(world: World, user: Entity) -> str:
    """Let the user's artifacts choose among the exits of the place where the user stands."""
    exits = list(world.place(user["place"])["exits"].values())
    for held in world.held(user):
        if held["kind"] == "artifact":
            world.bind(held, choices={"targetLocationId": exits})
    return ""
