def ward(world: World, user: Entity, ground: str, taunt: str) -> str:
    """Undo all harm to the user, for as long as it has mana and stands on its own ground."""
    if user["mana"] > 0 and world.tile(user["x"], user["y"]) == ground:
        user["hp"] = user["max_hp"]
        world.show("ring", user, color="violet")
        world.say(user, taunt)
    return ""
