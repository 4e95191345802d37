def wrap_gift(world: World, prize: Entity, opener: str, args: dict) -> str:
    """Wrap a forged artifact as an offer that nobody holds yet, to be answered by the tool opener."""
    bound = {**args, "prize": prize["id"]}
    options = {"description": prize["description"], "slot": "offer", "reach": "world", "cooldown": 0}
    gift = world.make_artifact(prize["name"], world.look(prize), opener, bound, **options)
    world.give(prize, gift)
    return gift["id"]
