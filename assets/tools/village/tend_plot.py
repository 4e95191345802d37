import json

NEGLECT, STANDS = 240, 3000  # seconds


def tend_plot(world: World, user: Entity, quarrel: str = "") -> str:
    """Leave a project as it is when its builders fall out or stay away, and let an old one fall to ruin."""
    tiles, idle = json.loads(user["plot"]), world.time() - user["worked_at"]
    crew = [soul for soul in [world.find(each) for each in user["builders"].split()] if soul]
    for one in [] if quarrel else crew[:2]:
        for other in crew[:2]:
            if one != other and world.opinion(one, other) < -0.1:
                quarrel = f"{one['name']} and {other['name']}"
    if user["builders"] and (quarrel or idle > NEGLECT):
        for soul in crew:
            if world.mind(soul)["target"] == user["id"]:
                world.set_goal(soul, "")
        user["builders"] = ""
        world.set_look(user, {"emoji": "🪵", "size": 0.6} if user["laid"] else "")
        why = f"{quarrel} fell out" if quarrel else "The builders lost heart"
        text = f"{why}, and left the {user['name']} {'half built' if user['laid'] else 'unbuilt'}."
        world.record("project_abandoned", text, "🏚️", crew[0] if crew else user, importance=0.7)
    elif user["laid"] and idle > STANDS:
        for tile in tiles:
            world.run("regrow", tile=tile, was=user["lays"], becomes=user["was"])
        user["laid"] = 0
        world.set_look(user, "")
        world.move(user, tiles[0][0], tiles[0][1])
        world.record("ruin", f"Wind and weather brought down the old {user['name']}.", "🍂", importance=0.5)
    return ""
