from typing import Literal


def send_foe(
    world: World,
    player: Entity,
    spot: Tile,
    goods: list[str],
    creature: str,
    name: str,
    might: Literal["small", "strong", "giant"],
) -> str:
    """Send a monster to fight a player who is bored, wins fights easily, or has taken much from the land."""
    made = {"player": player, "name": name, "emoji": creature, "might": might, "goods": goods}
    for _ in range(3 if might == "small" else 1):
        foe = world.find(world.run("raise_foe", tile=spot, place=player["place"], **made)) or {}
        terms = {"player": player["id"], "until": world.time() + 180}
        world.make_law("Mercy", "every", "relent", terms, foe, seconds=1, reach="world")
        world.engage(foe, 3)  # time to read the banner
    world.sound("horn", player)
    return f"{name} comes for {player['name']}{', three strong' if might == 'small' else ''}."
