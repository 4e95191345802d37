import random

from msgspec.structs import replace

from game.engine.records import Entity
from game.protocol import CHUNK
from game.server.views import looks_the_same
from tests.playing import until


def test_after_many_quick_moves_each_guest_sees_just_those_who_are_near(moon):
    guests, dice = [moon.join() for _ in range(4)], random.Random(1)
    spots = {}
    for _ in range(6):
        for guest in 3 * guests:
            spots[guest] = [dice.randrange(100, 100 + 4 * CHUNK), dice.randrange(2 * CHUNK)]
            assert guest.perform(guest.action(toolName="warp"), {"to": spots[guest]})["success"]
        for guest in guests:
            near = {
                other.soul: at
                for other, at in spots.items()
                if abs(at[0] // CHUNK - spots[guest][0] // CHUNK) <= 1
            }
            until(
                lambda guest=guest, near=near: {key: guest.rows[key][1:3] for key in guest.entities} == near
            )


def test_an_event_is_shown_once_to_a_guest_who_changes_chunk_meanwhile(moon):
    zapper, hopper = moon.join(), moon.join()
    zap, warp = zapper.action(toolName="zap"), hopper.action(toolName="warp")
    for hop in range(10):
        assert zapper.perform(zap, {"other": zapper.soul})["success"]
        hopper.perform(warp, {"to": [4 + CHUNK * (hop % 2), 4]})
    hopper.perform(warp, {"to": [6, 6]})
    until(lambda: hopper.rows[hopper.soul][1:3] == [6, 6])
    until(lambda: sum(e["kind"] == "use" and e["source"] == zapper.soul for e in hopper.events) == 10)


def test_bystanders_are_told_when_a_soul_becomes_a_players():
    villager = Entity("mara_1", 1, "soul", "Mara")
    assert not looks_the_same(villager, replace(villager, player=True))
