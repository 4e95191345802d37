def faint(world: World, target: Entity, at: Tile, most_lost: int = 10) -> str:
    """Let a soul with no health left wake up somewhere safe, a tenth of its gold the poorer."""
    if target.get("breed") or target["hp"] > 0:
        return ""
    lost = min(most_lost, target.get("gold", 0) // 10)
    target["gold"] = target.get("gold", 0) - lost
    target["hp"] = max(1, target["max_hp"] // 2)
    world.move(target, at[0], at[1], world.place()["id"])
    world.show("burst", target, color="white", emoji="💫")
    world.record("fainted", f"{target['name']} faints, and wakes by the well.", "💫", target)
    world.tell(target, f"💫 You wake by the well, {lost} gold the poorer. All else is safe.")
    if target["player"] and world.time() - target["levelled_at"] > 330:  # one who is stuck needs a wish most
        world.run("credit", soul=target, deed="faint", stardust=15)
    return ""
