def confetti(world: World, user: Entity) -> str:
    """Make a pretty show that does nothing else."""
    world.show("burst", user, color="pink", emoji="🎊")
    return "Hooray!"
