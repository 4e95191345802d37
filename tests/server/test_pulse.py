import time

from game.server.pulse import Pulse


def test_when_much_is_due_the_world_catches_up_a_piece_at_a_time_and_skips_nothing(yard):
    earn = yard.tool("user['gold'] += 1")
    assert yard.use(f"for _ in range(5):\n    world.later(0.1, '{earn}')").success
    pulse = Pulse(yard.engine)
    time.sleep(0.2)
    pulse.keep_time(pace=1, stretch=0)
    assert pulse.behind and yard[yard.ann].stats["gold"] == 11
    pulse.keep_time(pace=1, stretch=60)
    assert not pulse.behind and yard[yard.ann].stats["gold"] == 15
