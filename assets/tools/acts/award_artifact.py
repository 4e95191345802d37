def award_artifact(
    world: World, player: Entity, far: Tile, goods: list[str], creature: str, name: str, power: Entity
) -> str:
    """Invent a magic artifact, as the prize for beating a giant monster. It suits a strong fighter."""
    made = {"player": player, "name": name, "emoji": creature, "might": "giant", "goods": goods}
    foe = world.find(world.run("raise_foe", tile=far, place=player["place"], **made)) or {}
    world.run("lend_twin", power=power, soul=foe)
    world.run("begin_task", player=player, text=f"Beat {name}", mark=foe, prize=power)
    where = world.run("say_where", player=player, subject=foe)
    return f"A quest: beat {name}, {where}, to win {power['name']} ({power['description']})."
