def nudge(world: World, user: Entity, target: Entity, deed: str) -> str:
    """Meddle in a villager's life, from above."""
    if target["player"] or "cheer" not in target:
        world.refuse("Choose a villager.")
    name, others = (
        target["name"],
        [soul for soul in world.nearby(target, 20) if "cheer" in soul and not soul["player"]],
    )
    world.show("ring", target, color="gold")
    if deed == "windfall":
        target.update({"gold": target["gold"] + 20, "food": 100, "cheer": 100})
        world.record("windfall", f"{name} found a purse of gold in the grass.", "💰", target, importance=0.6)
        return f"{name} is rich, and others will notice."
    if deed == "newcomer":
        made = world.find(world.run("add_villager", at=[target["x"] + 1, target["y"]])) or {}
        world.record("newcomer", f"{made['name']} came to stay with {name}.", "🧳", made, target, 0.6, 0.4)
        return f"{made['name']} has come."
    if not others:
        world.refuse(f"Nobody is near {name}.")
    if deed == "project":
        work = world.run("find_work", soul=target) or world.refuse(
            "There is nothing left to build near here."
        )
        return world.run("start_project", builders=[target["id"], others[0]["id"]], name=work)
    liking = 0.8 if deed == "friendship" else -0.7
    world.set_opinion(target, others[0], liking)
    world.set_opinion(others[0], target, liking)
    world.run("weigh_bond", user=target, target=others[0])
    return f"{name} and {others[0]['name']} see each other anew."
