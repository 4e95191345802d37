import random

HALLS = 4
REACH = 17  # tiles from the middle to the outer wall


def dig_dungeon(
    world: World,
    player: Entity,
    far: Tile,
    goods: list[str],
    fights: bool,
    creature: str,
    color: str,
    name: str,
    guardian: str,
) -> str:
    """Open a dungeon with a guardian and treasure, for a player who mines, digs, or is armed and restless."""
    if name.lower() in [world.place(player["place"])["name"].lower()] or world.find(name):
        world.refuse(f"There is a {name} already.")
    floor = f"{name.lower()} floor"
    world.define_terrain("dungeon rock", "#3a3450", "bricks", 6, True)
    world.define_terrain(floor, color, "cobble", 2)
    inside = world.make_place(name, "dungeon rock", f"{guardian} rules here.", [2 * REACH + 1] * 2)
    world.set_sky("#b8a8d0", "🕯️", place=inside)
    halls = [[random.randint(-10, 10) * bool(step), 12 - 8 * step] for step in range(HALLS)]
    tiles = {(x + dx, y + dy) for x, y in halls for dx in range(-4, 5) for dy in range(-2, 3)}
    for step in range(1, HALLS):
        (x, y), (to_x, to_y) = halls[step - 1], halls[step]
        tiles.update([(x + dx, row) for dx in (0, 1) for row in range(to_y, y)])
        tiles.update([(column, to_y + dy) for dy in (0, 1) for column in range(min(x, to_x), max(x, to_x))])
    for x, y in sorted(tiles):
        world.set_tile(x, y, floor, inside)
    options = {"near": 2, "reach": "world", "cooldown": 0, "description": f"{guardian} rules here."}
    look = {"emoji": "⛩️", "size": 2.2, "tint": color, "glow": "#7040c0"}
    gate = world.make_artifact(name, look, "pass_gate", {"place": inside, "at": halls[0]}, **options)
    world.move(gate, far[0], far[1], player["place"])
    out = world.make_artifact("Way out", "🚪", "pass_gate", {"place": player["place"], "at": far}, **options)
    world.move(out, 0, halls[0][1] + 2, inside)
    for index, (x, y) in enumerate(halls):
        world.spawn("Torch", {"emoji": "🔥", "size": 0.7, "glow": "#e08020"}, x - 3, y - 2, place=inside)
        last = index == HALLS - 1
        if index and fights:
            foe = {"name": guardian if last else f"Guard of {name}", "might": "giant" if last else "strong"}
            world.run(
                "raise_foe", player=player, emoji=creature, tile=[x, y], place=inside, goods=goods, **foe
            )
        elif last:
            world.spawn(guardian, {"emoji": creature, "size": 2}, x, y, "soul", inside)
    world.run(
        "bury", tile=[halls[-1][0] + 3, halls[-1][1] - 1], place=inside, loot=dict.fromkeys(goods[:1], 30)
    )
    return f"{name} opens {world.run('say_where', player=player, subject=gate)}. {guardian} rules there."
