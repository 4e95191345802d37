def sign_in(world: World, soul: Entity, visit: str, kiosk: str) -> str:
    """Mark a new soul as that of a visitor at a kiosk, and note where it came in."""
    for stat in ("kiosk_visit", "kiosk_name", "kiosk_door", "kiosk_left_by", "kiosk_esteem"):
        world.define_stat(stat, show="hidden", guarded=True)
    soul["kiosk_name"] = kiosk
    soul.update({"kiosk_visit": visit, "kiosk_door": f"{soul['x']} {soul['y']} {soul['place']}"})
    return f"{soul['name']} is visiting."
