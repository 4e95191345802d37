def arrive(world: World, target: Entity) -> str:
    """Set a new player down in the first place, with boots and a copy of each artifact that is nobody's."""
    world.run("dress", target=target)
    world.move(target, 0, 0)
    world.make_artifact("Boots", "🥾", "walk", holder=target, cooldown=0, slot="stick")
    world.make_artifact("Map", "🗺️", "walk_to", holder=target, cooldown=0, slot="ground", range=40)
    for pattern in world.held(world.find("master") or {}):
        if pattern["kind"] == "artifact":
            own = world.copy(pattern["id"])
            world.give(own, target)
            world.bind(own, {"soulId": target["id"]})
    world.make_law("Bearings", "record", "list_exits", holder=target, about="moved", reach="world")
    return world.run("list_exits", user=target)
