def faint(world: World, target: Entity, at: Tile) -> str:
    """Let a soul with no health left wake up somewhere safe."""
    world.show("burst", [target["x"], target["y"]], color="white", emoji="💫")
    world.record("fainted", f"{target['name']} faints, and wakes by the well.", "💫", target)
    target["hp"] = max(1, target["max_hp"] // 2)
    world.move(target, at[0], at[1])
    return f"{target['name']} wakes."
