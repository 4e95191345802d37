def reel_in(world: World, user: Entity) -> str:
    """Pull in my line, with whatever is biting just now."""
    bobber = world.artifact() or {}
    if bobber.get("angler") != user["id"]:
        world.refuse("That is not your line.")
    catch = bobber.get("catch", 0)
    if catch:
        user["fish"] = user.get("fish", 0) + catch
        world.show("bolt", [bobber["x"], bobber["y"]], user, emoji="🐟")
        world.run("credit", soul=user, deed="fish", stardust=2 + 2 * catch)
    world.remove(bobber)
    return f"You land {catch} fish!" if catch else "Nothing on the hook. Wait for a bite."
