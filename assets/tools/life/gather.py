import random

AROUND = [(0, 0), (0, 1), (-1, 0), (1, 0), (0, -1)]  # a finger on a treetop means the tree below


def gather(world: World, user: Entity, tile: Tile, sources: dict) -> str:
    """Work the ground where I point. Rich finds may wake something, and rain speeds what grows back."""
    spots = [[tile[0] + dx, tile[1] + dy] for dx, dy in AROUND]
    spots = [spot for spot in spots if world.tile(spot[0], spot[1]) in sources]
    if not spots:
        world.refuse("Nothing to gather there. Try trees, rocks, water or a field.")
    spot, place = spots[0], world.place()
    terrain = world.tile(spot[0], spot[1])
    source = sources[terrain]
    if "tool" in source:
        return world.run(source["tool"], tile=spot)
    world.run("pay", price=source.get("pay", {}))
    world.run("recover", gains=source.get("get", {}))
    world.set_tile(spot[0], spot[1], source["leaves"])
    world.show("burst", spot, emoji=source["emoji"])
    if "seconds" in source:
        change = {"was": source["leaves"], "becomes": source.get("becomes", terrain), "place": place["id"]}
        world.later(source["seconds"] / (2 if place["falling"] == "💧" else 1), "regrow", tile=spot, **change)
    world.run("credit", soul=user, deed=source["deed"], stardust=1.5)
    if random.random() < source.get("risk", 0):
        world.run("release", creature=source["wakes"], tile=spot)
        return f"Look out: a {source['wakes']}!"
    return ""
