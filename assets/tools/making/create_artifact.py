def create_artifact(
    world: World,
    name: str,
    look: dict,
    tool: str,
    args: dict | None = None,
    holder: Entity | None = None,
    at: Tile | None = None,
    options: dict | None = None,
) -> str:
    """Bind a tool to an artifact, in someone's hands or on a tile. options go to world.make_artifact."""
    artifact = world.make_artifact(name, look, tool, args, holder, **(options or {}))
    if at:
        world.move(artifact, at[0], at[1])
    return artifact["id"]
