def greet_comers(world: World, user: Entity, radius: float) -> str:
    """Tell each player, once, which land this is."""
    for soul in world.players(user, radius):
        if not world.opinion(user, soul):  # a landmark thinks well of those who have seen it
            world.set_opinion(user, soul, 1)
            world.tell(soul, f"🗺️ This is {user['name']}.")
            world.record("discovery", f"{soul['name']} sets foot in {user['name']}.", "🗺️", soul)
            if "levelled_at" in soul:
                world.run("credit", soul=soul, deed="discover", stardust=8)
    return ""
