def hold_festival(world: World, player: Entity, spot: Tile, thing: str, name: str) -> str:
    """Gather the villagers for a feast, to celebrate a player's victory, new level, wish or good deed."""
    look = {"emoji": thing, "size": 1.7, "glow": "#d0a040"}
    centre = world.spawn(name, look, spot[0], spot[1], place=player["place"], fixed=True)
    folk = [each for each in world.nearby(player, 16) if world.mind(each)["traits"] and not each["player"]]
    ring = [(2, 0), (-2, 0), (0, 2), (0, -2), (2, 2), (-2, -2), (2, -2), (-2, 2)]
    for index, guest in enumerate(folk[:8]):
        world.engage(guest, 20)
        world.move(guest, spot[0] + ring[index][0], spot[1] + ring[index][1])
        world.show("rise", guest, emoji="🎉")
        world.sway(guest, player, 0.3)
        if "cheer" in guest:
            guest["cheer"] += 40
    world.sound("melody", centre)
    world.later(60, "vanish", user=centre)
    return f"The villagers gather for {name}, and think the better of {player['name']}."
