def rework_artifact(world: World, player: Entity, wished: Entity, change: Entity) -> str:
    """Rewrite the magic of an artifact that a player wished for or was given, to add a twist."""
    was = {"artifact": wished["id"], "was": world.workings(wished), "described": wished["description"]}
    twist = change["description"]
    world.run("graft", artifact=wished, workings=world.workings(change))
    world.remove(change)
    wished["description"] = f"{wished['description']}; {twist}"[:400]
    notice = f"The Game Master has reworked your {wished['name']}: {twist}"[:400]
    options = {"description": notice, "cooldown": 0, "slot": "offer", "reach": "world"}
    card = world.make_artifact(wished["name"], world.look(wished), "keep_change", was, player, **options)
    world.later(300, "vanish", user=card)
    return f"{player['name']}'s {wished['name']} is reworked: {twist}."
