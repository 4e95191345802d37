def move_thing(world: World, player: Entity, subject: Entity, to: dict) -> str:
    """Move, bring or put an artifact, a person or a thing that exists somewhere else."""
    was = world.run("find_thing", player=player, subject=subject, verb="was")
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
    where = "" if subject["player"] else f", {world.run('say_where', player=player, subject=subject)}"
    way = to["name"] if to["name"] in ("here", "home") else f"to {to['name']}"
    return f"{was} Now moved {way}{where}, at {to['x']}, {to['y']}."
