def add_artifact(
    world: World,
    name: str,
    look: str | dict,
    tool: str,
    args: dict | None = None,
    description: str = "",
    holder: str = "master",
    at: Tile | None = None,
    place: str = "",
    options: dict | None = None,
    choices: dict | None = None,
) -> str:
    """Bind a tool to an artifact: on a tile, in someone's hands, or else as a pattern to be copied.

    options go to world.make_artifact. choices list what its user may give for a parameter.
    """
    artifact = world.make_artifact(name, look, tool, args, description=description, **(options or {}))
    world.bind(artifact, choices=choices)
    if at:
        world.move(artifact, at[0], at[1], place)
    else:
        world.give(artifact, world.find(holder) or world.refuse(f"There is nobody called {holder}."))
    return artifact["id"]
