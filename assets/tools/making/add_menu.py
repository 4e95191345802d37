def add_menu(
    world: World,
    name: str,
    look: str | dict,
    menu: dict,
    tool: str = "barter",
    description: str = "",
    at: Tile | None = None,
    place: str = "",
    near: float | None = 2,
) -> str:
    """Make a stall, a bench or the like: an artifact whose user picks from a list of things with prices."""
    priced = {}
    for label, entry in menu.items():
        price = ", ".join([f"{amount} {good}" for good, amount in entry.get("pay", {}).items()])
        priced[f"{label} · {price or 'free'}"] = entry
    options = {"description": description, "cooldown": 0, "range": 5, "near": near, "reach": "world"}
    artifact = world.make_artifact(name, look, tool, {"menu": priced}, world.find("master"), **options)
    world.bind(artifact, choices={"pick_one": list(priced)})
    if at:
        world.move(artifact, at[0], at[1], place)
    return artifact["id"]
