def decree_law(world: World, player: Entity, whenever: dict, gain: dict, name: str) -> str:
    """Decree a new rule for a while, to reward what a player keeps doing: gathering, walking, fighting."""
    terms = {key: gain[key] for key in ("stat", "amount", "briefly", "emoji")}
    rule = f"whenever {whenever['words']}, they gain {gain['amount']} {gain['stat']}"
    for soul in world.players(player)[:8]:
        on, about = whenever["on"], whenever["about"]
        law = world.make_law(name, on, "bestow", terms, soul, about, gain["rest"], "⚖️", "world")
        law["description"] = f"For five minutes, {rule}."
        world.later(300, "vanish", user=law)
    return f"{name} is law for five minutes: {rule}."
