import random

GAMES = [
    "arm wrestling",
    "skimming stones",
    "a staring match",
    "riddles",
    "spitting cherry stones",
    "conkers",
]


def contest(world: World, user: Entity, target: Entity) -> str:
    """Dare a villager to a game for a coin. It draws friends closer, and sets the others further apart."""
    world.run("meet", target=target, seconds=6)
    game, (winner, loser) = random.choice(GAMES), random.sample([user, target], 2)
    stake, friendly = min(1, loser["gold"]), world.opinion(loser, winner) > 0.2
    winner.update({"gold": winner["gold"] + stake, "cheer": winner["cheer"] + 15})
    loser.update({"gold": loser["gold"] - stake, "cheer": loser["cheer"] - 8})
    world.say(user, f"{game.capitalize()}, {target['name']}? A coin says I win.")
    world.show("burst", winner, color="gold", emoji="🏅")
    world.sway(loser, winner, 0.1 if friendly else -0.2)
    ending = "" if friendly else random.choice([", and crowed about it", ", by cheating, some say"])
    text = f"{winner['name']} beat {loser['name']} at {game}{ending}."
    world.record("contest", text, "🏅", winner, loser, 0.4)
    return world.run("weigh_bond", target=target)
