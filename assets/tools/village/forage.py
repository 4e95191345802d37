import random

FINDS = {
    "🐟": ["landed a pike as long as an oar", "fished up an old boot", "fell into the water after a trout"],
    "🪵": ["found an owl asleep in the woodpile", "split a log and found a silver spoon"],
    "🍒": ["got stuck up a cherry tree", "ran from a hornet, and lost a shoe"],
}


def forage(world: World, user: Entity, tile: Tile, on: list[str], gains: dict, emoji: str) -> str:
    """Take what a kind of ground can spare, and leave the ground as it is."""
    if world.tile(tile[0], tile[1]) not in on:
        world.refuse("There is none there.")
    for stat, amount in gains.items():
        user[stat] = user.get(stat, 0) + amount
    world.show("bolt", tile, user, emoji=emoji)
    world.engage(user, 3)
    if emoji in FINDS and random.random() < 0.04:
        world.record("mishap", f"{user['name']} {random.choice(FINDS[emoji])}.", emoji, importance=0.4)
    return ""
