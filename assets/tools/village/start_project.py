import json


def start_project(world: World, user: Entity, builders: list[str], name: str, emoji: str = "") -> str:
    """Set villagers to build on the plot of this name, or on a spare one if the idea is new."""
    souls = [world.find(each) or {} for each in builders]
    plots = [each for each in world.nearby(souls[0], 40, "thing") if "plot" in each]
    free = [each for each in plots if each["laid"] < len(json.loads(each["plot"]))]
    spare = [each for each in free if not (each["reason"] or each["builders"])]
    named = [each for each in plots if each["name"] == name]
    plot = [*named, *spare, {}][0]
    if plot not in free:  # it may have been finished while they talked
        return ""
    if not named:
        plot.update({"name": name, "crown": json.dumps({"emoji": emoji or "🏛️", "size": 2})})
    if not plot["builders"]:
        names, verb = (
            " and ".join([soul["name"] for soul in souls]),
            "went back to" if plot["laid"] else "began work on",
        )
        world.record("project_started", f"{names} {verb} the {name}.", "🚧", souls[0], importance=0.6)
    crew = [each for each in plot["builders"].split() if each not in builders][-6:] + builders
    plot.update({"builders": " ".join(crew), "worked_at": round(world.time())})
    world.set_look(plot, {"emoji": "🚧", "size": 0.9})
    for soul in souls:
        world.set_goal(soul, f"build the {name}", "toil", plot, 900, 99)
    return f"Work on the {name} begins."
