def build(world: World, user: Entity, pick_one: str, tile: Tile, menu: dict) -> str:
    """Build one thing on a menu where I point. What spans is laid all the way there, and paid by the tile."""
    plan, spots = menu[pick_one], [list(tile)]
    if plan.get("spans"):
        across, down = tile[0] - user["x"], tile[1] - user["y"]
        spots = [[user["x"] + step, user["y"]] for step in range(min(0, across), max(0, across) + 1)]
        spots += [[tile[0], user["y"] + step] for step in range(min(0, down), max(0, down) + 1) if step]
    spots = [spot for spot in spots if world.tile(spot[0], spot[1]) in plan["on"]]
    if not spots or ("pattern" in plan and world.nearby(tile, 0, "artifact")):
        world.refuse(f"That needs a free tile of {', '.join(plan['on'][:3])} or the like.")
    for spot in spots:
        world.run("pay", price=plan["pay"])
        world.show("burst", spot, color="tan", emoji="🔨")
        if "pattern" in plan:
            world.run("set_down", pattern=plan["pattern"], tile=spot)
        else:
            world.set_tile(spot[0], spot[1], plan["terrain"])
    world.run("credit", soul=user, deed=f"build {plan.get('pattern') or plan['terrain']}", stardust=3)
    return ""
