"""Uses that are foreseen together end just as they would have one by one."""

import pytest

from tests.yard import Yard

BODIES = {
    "walks": ("world.walk(user, [by / 2, 1], 'speed')\nuser['gold'] += by\nreturn user['name']", 1),
    "only hands on its user": ("world.walk(user, [by / 2, 1], 'speed')", 1),
    "asks": ("user['gold'] += by * len(world.nearby(user, 9))", 3),
    "rolls": ("import random\nuser['gold'] += random.randint(0, 99)", 3),
    "refuses": ("user['gold'] += 1\nif by == 1:\n    world.refuse('No.')", None),
    "fails": ("user['gold'] += 1 // (by - 1)", 4),
    "overreaches": ("user['rank'] += by", 1),
}


def play(yard, body, foreseen, monkeypatch, meanwhile=""):
    souls = yard.ann, yard.bob, yard.villager
    uses = [(soul, yard.artifact(body, "by: int", soul), {"by": by}) for by, soul in enumerate(souls)]
    crossings, run = [], yard.engine.toolbox.run
    with monkeypatch.context() as patch:
        patch.setattr(yard.engine.toolbox, "run", lambda *given: crossings.append(1) or run(*given))
        yard.engine.foresee(uses if foreseen else [])
        if meanwhile:
            yard.decree(meanwhile)
        outcomes = [yard.engine.use(*use) for use in uses]
    return (outcomes, yard.world.digest()), len(crossings)


@pytest.mark.parametrize(("body", "crossings"), BODIES.values(), ids=BODIES)
def test_the_world_comes_out_the_same(yard_parts, monkeypatch, body, crossings):
    together, crossed = play(Yard(*yard_parts), body, True, monkeypatch)
    assert together == play(Yard(*yard_parts), body, False, monkeypatch)[0]
    assert crossings in (None, crossed)


def test_a_use_whose_user_has_changed_meanwhile_is_run_again(yard, monkeypatch):
    play(yard, BODIES["walks"][0], True, monkeypatch, f"world.find('{yard.bob}')['gold'] = 50")
    assert yard[yard.bob].stats["gold"] == 51


def test_a_tool_can_call_a_method_that_it_does_not_name(yard):
    assert yard.use("return getattr(world, 'ti' + 'me')()  # type: ignore").message == "0.0"


def test_what_a_tool_was_told_in_advance_is_never_out_of_date(yard):
    body = (
        "rock = world.spawn('Rock', 'R', 1, 1)\nbefore = world.find(rock['id']) == rock\nworld.remove(rock)\n"
    )
    body += (
        "world.time()\nreturn before, world.find(rock['id']), world.artifact()['name'], world.place()['id']"
    )
    assert yard.use(body).message == "(True, None, 'Thing', 'yard')"
    used_up = "world.remove(world.artifact())\nworld.time()\nreturn str(world.artifact())"
    assert yard.use(used_up).message == "None"
    yard.decree("world.make_place('Attic', 'grass')")
    moved = (
        "world.move(user, 0, 0, 'Attic')\nworld.time()\nreturn world.place()['id'], world.artifact()['place']"
    )
    assert yard.use(moved).message == "('attic', 'attic')"


def test_a_tool_that_failed_once_in_company_is_soon_foreseen_again(yard, monkeypatch):
    body = "user['gold'] += 1 // (user['gold'] - 10)"
    assert play(yard, body, True, monkeypatch)[1] == 4
    yard.decree("for soul in world.nearby([0, 0], 9):\n    soul['gold'] = 11")
    assert play(yard, body, True, monkeypatch)[1] == 3
    yard.wait(60)
    assert play(yard, body, True, monkeypatch)[1] == 1


def test_the_time_that_foresight_takes_is_put_down_to_those_whose_uses_it_ran(yard):
    simple, asking = BODIES["walks"][0], BODIES["asks"][0]
    bodies = {yard.ann: simple, yard.bob: simple, yard.villager: asking}
    uses = [(soul, yard.artifact(body, "by: int", soul), {"by": 1}) for soul, body in bodies.items()]
    spent = yard.engine.foresee(uses)
    assert spent.keys() == {yard.ann, yard.bob} and min(spent.values()) > 0
