from typing import Literal

# Each with its colour, pattern and height.
GROUNDS = {
    "ice": ("#bfe6f8", "cracks", 1),
    "snow": ("#f2f6fd", "snow", 4),
    "water": ("#3a9ad8", "water", 0),
    "sand": ("#efd08c", "sand", 1),
    "grass": ("#8acb5c", "grass", 3),
    "forest": ("#3f8f58", "grass", 3.5),
    "swamp": ("#66784e", "dirt", 1.5),
    "ash": ("#66565e", "cracks", 3),
    "crystal": ("#8a62cc", "cracks", 4),
    "rock": ("#a39ba8", "cobble", 5),
}


def raise_land(
    world: World,
    player: Entity,
    ground: Literal["ice", "snow", "water", "sand", "grass", "forest", "swamp", "ash", "crystal", "rock"],
    scenery: str,
    name: str,
    site: dict,
) -> str:
    """Create a new land, such as a sea, desert, forest or mountain, for a player who wants to explore."""
    color, pattern, height = GROUNDS[ground]
    terrain, x, y = f"{name.lower()} {ground}", site["x"], site["y"]
    strewn = [{"emoji": scenery, "size": size} for size in (0.6, 0.9, 1.3)]
    density = 0.14 if ground == "forest" else 0.04
    world.define_terrain(terrain, color, pattern, height, ground == "water", strewn, density)
    world.add_biome(name, terrain, [0.5, 0.5, 0.5], place=site["place"], heart=[x, y, site["radius"]])
    marked = {"name": name, "emoji": scenery, "tile": [x, y], "place": site["place"]}
    landmark = world.find(world.run("mark_land", radius=site["radius"] + 2, **marked)) or {}
    return f"{name}, a land of {ground}, appears {world.run('say_where', player=player, subject=landmark)}."
