def finish_off(world: World, user: Entity, target: Entity, damage: int = 25) -> str:
    """Hurt the target badly if it has less mana than I have; if not, give me mana."""
    if target["mana"] < user["mana"]:
        target["hp"] -= damage
    else:
        user["mana"] += 10
    return "The stronger will prevails."
