import random


def pelt(world: World, user: Entity, emoji: str) -> str:
    """Mark the ground by each player near a storm, and strike it a second later."""
    for soul in world.players(user, 9)[:4]:
        if soul["hp"] > soul["max_hp"] / 3:
            tile = [soul["x"] + random.randint(-2, 2), soul["y"] + random.randint(-2, 2)]
            world.run("threaten", tile=tile, damage=7, radius=1, emoji=emoji)
    return ""
