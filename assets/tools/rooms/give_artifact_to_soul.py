def give_artifact_to_soul(world: World, soulId: str, artifactId: str) -> str:
    """Hand an artifact to someone."""
    soul, artifact = world.find(soulId), world.find(artifactId)
    if not soul or not artifact:
        world.refuse(f"There is no {artifactId if soul else soulId}.")
        return ""
    world.give(artifact, soul)
    world.bind(artifact, {"soulId": soul["id"]})
    return f"{soul['name']} holds {artifact['name']}."
