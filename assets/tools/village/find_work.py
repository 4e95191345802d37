import json
import random


def find_work(world: World, soul: Entity, spare: bool = False, pause: int = 0) -> str:
    """Name a project near a soul that nobody is building; with spare, a plot for a new idea.

    With a pause, there is none until all work nearby has rested for that many seconds.
    """
    plots = [each for each in world.nearby(soul, 30, "thing") if "plot" in each]
    if pause and [each for each in plots if each["builders"] or 0 < each["worked_at"] > world.time() - pause]:
        return ""
    free = [each for each in plots if each["laid"] < len(json.loads(each["plot"])) and not each["builders"]]
    names = [each["name"] for each in free if bool(each["reason"]) != spare]
    return random.choice(names) if names else ""
