def work_wonder(world: World, player: Entity, spot: Tile, name: str, power: Entity) -> str:
    """Invent a new kind of magic and cast it here and now, when no other act fits."""
    spirit = world.spawn(name, world.look(power), spot[0], spot[1], "soul", player["place"])
    world.engage(spirit, 10)
    made = world.workings(power)
    way = [max(-1, min(1, player[axis] - spirit[axis])) for axis in ("x", "y")]
    aims = {"entity": player["id"], "tile": [player["x"], player["y"]], "direction": way}
    if [form for form in made["controls"].values() if form not in aims]:
        world.refuse("That magic needs someone to steer it.")
    args = {key: aims[form] for key, form in made["controls"].items()}
    spell = world.make_law(name, "every", made["tool"], args, spirit, seconds=4)
    if made["proof"]:
        world.certify(spell, made["proof"])
    world.later(7, "vanish", user=spirit)
    what = power["description"]
    world.remove(power)
    return f"A wonder, {name}: {what}."
