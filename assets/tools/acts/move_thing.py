def move_thing(world: World, player: Entity, subject: Entity, to: dict) -> str:
    """Move, bring or put an artifact, a person or a thing that exists somewhere else."""
    was = world.run("find_thing", player=player, subject=subject)
    holder = world.find(subject["holder"]) if subject["holder"] else None
    if holder and holder["id"] == "master":
        subject = world.copy(subject["id"], "soul" if "breed" in subject else None)
    if holder and holder.get("tool") == "open_cache":
        subject = holder
    if holder and "tool" in subject and subject != holder:
        world.run("tell_holder", artifact=subject, text=f"The host has had your {subject['name']} moved.")
        world.run("bury", tile=[to["x"], to["y"]], place=to["place"], loot={}, prize=subject)
    else:
        world.move(subject, to["x"], to["y"], to["place"])
    return f"{was} It is moved: now it is {world.run('say_where', player=player, subject=subject)}."
