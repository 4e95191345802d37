def call_out(world: World, user: Entity, words: str) -> str:
    """Say something aloud."""
    world.say(user, words)
    return ""
