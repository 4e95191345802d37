from typing import Literal


def keep_change(
    world: World,
    user: Entity,
    artifact: str,
    was: dict,
    described: str,
    choice: Literal["keep it", "change it back"],
) -> str:
    """Keep what the Game Master has made of an artifact, or have it as it was."""
    changed = world.find(artifact)
    world.remove(world.artifact() or {})
    if changed and choice == "change it back":
        changed["description"] = described
        world.run("graft", artifact=changed, workings=was)
        return f"{changed['name']} is as it was."
    return ""
