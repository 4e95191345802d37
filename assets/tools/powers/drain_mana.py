def drain_mana(world: World, user: Entity, target: Entity, amount: int = 8) -> str:
    """Steal mana from the target and give it to me."""
    taken = min(amount, target["mana"])
    target["mana"] -= taken
    user["mana"] += taken
    return f"You drain {taken} mana."
