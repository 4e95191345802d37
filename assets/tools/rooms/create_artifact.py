def create_artifact(world: World, name: str, description: str, linkedToolName: str) -> str:
    """Bind a tool to an artifact. While it is nobody's, each new player gets a copy."""
    look = {"move_soul": "👢", "look_around": "🔭"}.get(linkedToolName, "🔮")
    nobody = world.find("master")
    return world.make_artifact(name, look, linkedToolName, None, nobody, description, cooldown=0)["id"]
