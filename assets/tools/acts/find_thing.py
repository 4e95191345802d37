def find_thing(world: World, player: Entity, subject: Entity) -> str:
    """Only say where an artifact, a person or a thing is."""
    name, holder = subject["name"], world.find(subject["holder"]) if subject["holder"] else None
    if not subject["place"]:
        return f"{name} is nowhere yet: the Game Master keeps its pattern."
    where = f"{world.run('say_where', player=player, subject=subject)}, at {subject['x']}, {subject['y']}"
    if holder:
        return f"{name} is {'with' if holder['kind'] == 'soul' else 'in the'} {holder['name']}, {where}."
    item = world.workings(subject)["args"].get("item") if "tool" in subject else ""
    return f"{item} is in the {name}, {where}." if item else f"{name} is {where}."
