def define_stat(
    world: World,
    name: str,
    icon: str = "",
    color: str = "",
    weight: float = 0,
    low: float | str | None = None,
    high: float | str | None = None,
    start: float | str | None = None,
    whole: bool = True,
    show: str = "number",
    guarded: bool = False,
    trial: list[float] | None = None,
    need: bool = False,
    springs_back: float = 0,
) -> str:
    """Declare a stat: how it is shown, how much souls want it, its bounds, and what new souls have."""
    world.define_stat(
        name, icon, color, weight, low, high, start, whole, show, guarded, trial, need, springs_back
    )
    return f"Souls can now have {name}."
