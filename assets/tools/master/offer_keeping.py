def offer_keeping(world: World, soul: Entity, wish: str, price: dict, reason: str) -> str:
    """Offer to keep a wish that nobody can forge now, and that nothing in the library fits."""
    args = {"wish": wish, "price": price}
    options = {"description": reason, "slot": "offer", "reach": "world", "cooldown": 0}
    offer = world.make_artifact("Keep this wish?", "🌠", "open_match", args, soul, **options)
    world.bind(offer, choices={"choice": ["forge it later", "no thanks"]})
    return offer["id"]
