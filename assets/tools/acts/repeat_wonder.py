def repeat_wonder(world: World, player: Entity, spot: Tile, wonder: str, name: str) -> str:
    """Cast again a magic that was invented earlier."""
    power = world.make_artifact(name, "✨", wonder)
    return world.run("work_wonder", player=player, spot=spot, name=name, power=power)
