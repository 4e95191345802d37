from typing import Literal


def send_companion(
    world: World,
    player: Entity,
    spot: Tile,
    goods: list[str],
    creature: str,
    name: str,
    talent: Literal["heals", "fights", "finds treasure"],
) -> str:
    """Send a friendly animal to follow and help a player who is hurt, lonely, kind or losing fights."""
    pet = world.spawn(name, {"emoji": creature, "size": 0.8}, spot[0], spot[1], "soul", player["place"])
    pet.update({"speed": 4, "description": f"It follows {player['name']}, and {talent}."})
    terms = {"player": player["id"], "talent": talent, "goods": goods}
    world.make_law("Loyalty", "every", "attend", terms, pet, seconds=1, reach="world")
    world.later(300, "vanish", user=pet)
    return f"{name} follows {player['name']} for a while, and {talent}."
