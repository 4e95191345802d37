def set_quest(world: World, player: Entity, far: Tile, goods: list[str], thing: str, name: str) -> str:
    """Set a quest to find something lost, for a player who is bored, wanders, or repeats one chore."""
    look = {"emoji": thing, "glow": "#d0a040"}
    mark = world.spawn(name, look, far[0], far[1], place=player["place"], fixed=True)
    pay = dict.fromkeys(goods[:1], 12)
    world.run("begin_task", player=player, text=f"Find {name}", mark=mark, touch=True, pay=pay)
    return f"A quest: find {name}, {world.run('say_where', player=player, subject=mark)}."
