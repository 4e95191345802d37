def indulge(
    world: World,
    user: Entity,
    gains: dict,
    emoji: str,
    price: dict | None = None,
    seconds: int = 4,
    shared: bool = False,
) -> str:
    """Stop for a meal, a nap or a tune. What is shared does the villagers nearby good too."""
    if price:
        world.run("pay", price=price)
    company = [soul for soul in world.nearby(user, 4)[:4] if "cheer" in soul] if shared else []
    for soul in [user, *company]:
        for stat, amount in gains.items():
            soul[stat] = soul.get(stat, 0) + amount
        world.show("rise", soul, emoji=emoji)
    world.engage(user, seconds)
    return ""
