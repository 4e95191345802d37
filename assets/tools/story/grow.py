def grow(world: World, target: Entity, gains: dict) -> str:
    """Turn a full measure of stardust into a wish, a level and more strength."""
    for stat, amount in gains.items():
        target[stat] = target.get(stat, 0) + amount
    target.update({"stardust": 0, "levelled_at": round(world.time()), "hp": target["max_hp"]})
    world.show("ring", target, color="gold")
    world.show("rise", target, color="gold", emoji="🌠")
    world.tell(target, f"🌠 Level {target['level']}! You are stronger, and the well owes you a wish.")
    world.record("level", f"{target['name']} reaches level {target['level']}.", "⭐", target)
    return ""
