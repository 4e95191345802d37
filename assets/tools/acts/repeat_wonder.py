def repeat_wonder(world: World, player: Entity, spot: Tile, wonder: Entity, name: str) -> str:
    """Cast again a magic that was invented earlier."""
    return world.run("work_wonder", player=player, spot=spot, name=name, power=wonder)
