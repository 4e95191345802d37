from typing import Literal

AMOUNTS = ["damage", "amount", "tiles", "pulses", "seconds"]
MOST = 3  # times that one artifact can be tempered


def temper_artifact(
    world: World, player: Entity, artifact: Entity, boon: Literal["stronger", "quicker"], name: str
) -> str:
    """Upgrade and rename a weapon or artifact that a player has just crafted, or has used a lot."""
    world.define_stat("tempered", show="hidden", guarded=True)
    if artifact.get("tempered", 0) >= MOST:
        world.refuse(f"{artifact['name']} can be made no better.")
    now = world.workings(artifact)
    if boon == "quicker":
        world.refit(artifact, cooldown=round(now["cooldown"] * 0.75, 2))
        change = f"it is ready again in {now['cooldown'] * 0.75:.1f} s"
    else:
        # What trials have shown of a wished artifact would no longer be true.
        keys = [key for key in AMOUNTS if key in now["args"] and not now["proof"]]
        if not keys:
            world.refuse(f"{artifact['name']} cannot be made stronger.")
        was = now["args"][keys[0]]
        world.bind(artifact, {keys[0]: was + max(1, round(was / 4))})
        change = f"{keys[0]} {was} is now {was + max(1, round(was / 4))}"
    look, old = world.look(artifact), artifact["name"]
    look["glow"] = "#b08820"
    world.set_look(artifact, look)
    artifact.update({"name": name, "tempered": artifact.get("tempered", 0) + 1})
    world.tell(player, f"⚒️ Your {old} is now {name}: {change}.")
    return f"{player['name']}'s {old} becomes {name}: {change}."
