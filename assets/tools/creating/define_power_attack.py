def define_power_attack(world: World, attack: dict, power: str, bound: dict) -> str:
    """Make the pattern of an attack, as define_attack does, which also uses a power on whoever it hits."""
    made = world.find(world.run("define_attack", **attack)) or {}
    plain = world.workings(made)
    world.refit(made, "wind_up_power")
    world.bind(made, {**plain["args"], "power": power, "bound": bound})
    world.certify(made, plain["proof"])
    return made["id"]
