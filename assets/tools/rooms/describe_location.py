def describe_location(world: World, locationId: str) -> str:
    """Describe a room, who is in it, and its exits."""
    place = world.place(locationId)
    souls = [soul["name"] for soul in world.nearby([0, 0], 12, place=place["id"])]
    exits = [f"{way} to {world.place(to)['name']}" for way, to in place["exits"].items()]
    told = f"{place['name']}. {place['description']}"
    return f"{told} Here: {', '.join(souls) or 'nobody'}. Exits: {', '.join(exits) or 'none'}."
