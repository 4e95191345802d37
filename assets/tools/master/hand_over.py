def hand_over(world: World, gift: Entity, soul: Entity) -> str:
    """Offer a forged gift to the soul who wished for it."""
    world.give(gift, soul)
    world.show("sparkle", soul, color="gold")
    return f"{gift['name']} is ready."
