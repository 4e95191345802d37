def mana_burst(world: World, user: Entity, target: Entity) -> str:
    """Use up all my mana, and hurt the target by a third of that amount."""
    damage = user["mana"] // 3
    user["mana"] = 0
    target["hp"] -= damage
    return f"{target['name']} takes {damage} damage."
