def create_animal(world: World, name: str, look: dict, at: Tile, cry: str) -> str:
    """Bring a tame animal to life."""
    animal = world.spawn(name, look, at[0], at[1], kind="soul")
    animal["speed"] = 1.5
    world.make_artifact("Voice", "🎵", "call_out", {"words": cry}, animal, cooldown=45)
    return animal["id"]
