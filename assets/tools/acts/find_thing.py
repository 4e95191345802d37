def find_thing(world: World, player: Entity, subject: Entity, verb: str = "is") -> str:
    """Only say where an artifact, a person or a thing is."""
    name, holder = subject["name"], world.find(subject["holder"]) if subject["holder"] else None
    if not subject["place"]:
        return f"{name} {verb} nowhere yet: the Game Master keeps its pattern."
    where = f"{world.run('say_where', player=player, subject=subject)}, at {subject['x']}, {subject['y']}"
    if subject["id"] == player["id"]:
        return f"{name} {verb} in {world.place(player['place'])['name']}, at {player['x']}, {player['y']}."
    if holder:
        return f"{name} {verb} {'with' if holder['kind'] == 'soul' else 'in the'} {holder['name']}, {where}."
    item = world.workings(subject)["args"].get("item") if "tool" in subject else ""
    return f"{item} {verb} in the {name}, {where}." if item else f"{name} {verb} {where}."
