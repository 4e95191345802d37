import json


def toil(world: World, user: Entity, target: Entity) -> str:
    """Lay the next tile of a project, for two wood. The last one finishes it."""
    if not target.get("builders"):
        world.refuse("Nothing is being built there.")
    world.run("pay", price={"wood": 2})
    tiles, crew = json.loads(target["plot"]), target["builders"].split()
    x, y = tiles[target["laid"]]
    world.run("regrow", tile=[x, y], was=target["was"], becomes=target["lays"])
    world.show("burst", [x, y], color="tan", emoji="🔨")
    world.engage(user, 3)
    crew = crew if user["id"] in crew else [*crew[-7:], user["id"]]
    target.update({"laid": target["laid"] + 1, "worked_at": round(world.time()), "builders": " ".join(crew)})
    if target["laid"] < len(tiles):
        world.move(target, tiles[target["laid"]][0], tiles[target["laid"]][1])
        return ""
    souls = [soul for soul in [world.find(each) for each in crew] if soul]
    for soul in souls:
        soul["gold"] += 3
        if world.mind(soul)["target"] == target["id"]:
            world.set_goal(soul, "")
        for mate in souls:
            world.sway(soul, mate, 0.25)
    crown, names = json.loads(target["crown"]), [soul["name"] for soul in souls]
    target["builders"] = ""
    world.move(target, (tiles[0][0] + x) / 2, y)
    world.set_look(target, crown)
    world.show("burst", target, color="gold", emoji="🎉")
    who = " and ".join([", ".join(names[:-1]), names[-1]]) if names[1:] else names[0]
    world.record("project_finished", f"{who} finished the {target['name']}.", "🎉", user, None, 0.8, 0.1)
    world.sound("fanfare", user)
    if crown.get("emoji") == "🏠" and not world.find(target.get("dweller", "")):
        dweller = world.find(world.run("add_villager", at=[x - 1, y + 1])) or {}
        target["dweller"] = dweller["id"]
        world.record(
            "newcomer", f"{dweller['name']} came to live in the new house.", "🏠", dweller, None, 0.7
        )
    return ""
