"""What a tool is told in advance is what it would have been told on asking."""

import pytest

from game.engine import limits
from game.engine.hunches import Hunches
from tests.yard import Yard

LOOK = "[(each['id'], each['gold']) for each in world.nearby(user, 3)]"
BODIES = {
    "looks": f"return {LOOK}, world.time()",
    "pays, then looks": f"user['gold'] += 1\nreturn {LOOK}, world.find('Villager')['gold']",
    "changes whom it found": f"world.find('Villager')['gold'] += 1\nreturn {LOOK}",
    "spoils the answer": f"world.nearby(user, 3).clear()\nreturn {LOOK}",
    "steps away late": f"user['x'] += 9 * (world.time() > 3)\nreturn {LOOK}",
    "renames late": (
        "user['name'] = 'Villager' if world.time() > 3 else 'A'\nreturn world.find('Villager')['id']"
    ),
    "spawns late": f"if world.time() > 3:\n    world.spawn('Cub', 'C', 1, 1, kind='soul')\nreturn {LOOK}",
    "removes late": f"if world.time() == 4:\n    world.remove(world.find('Villager'))\nreturn {LOOK}",
    "runs another": "user['gold'] += 1\nreturn world.run('OTHER'), user['gold']",
    "runs too many": f"for _ in range(1 + {limits.RUNS} * (world.time() > 3)):\n    world.run('OTHER')",
}


def play(yard, body):
    other = yard.tool("user['gold'] *= 2\nreturn world.find(user['id'])['gold']")
    artifact, outcomes = yard.artifact(body.replace("OTHER", other)), []
    for _ in range(6):
        outcomes.append(yard.engine.use(yard.ann, artifact, {}))
        yard.decree(f"world.find('{yard.bob}')['gold'] += 1")
        yard.wait(1)
    return [outcome.message if outcome.success else None for outcome in outcomes], yard.world.digest()


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_the_world_comes_out_the_same(yard_parts, monkeypatch, body):
    foretold = play(Yard(*yard_parts), body)
    monkeypatch.setattr(Hunches, "expected", lambda self, asker: [])
    assert foretold == play(Yard(*yard_parts), body)
    assert foretold[0][0] is not None


def test_a_tool_that_always_asks_the_same_soon_need_not(yard, monkeypatch):
    artifact = yard.artifact(f"world.nearby(user, 3)\nuser['gold'] += 1\nworld.run('{yard.tool('pass')}')")
    asked, run = [], yard.engine.toolbox.run

    def counting(code, payload, seed, ask, seconds):
        asked.append(0)
        return run(
            code, payload, seed, lambda question: asked.append(asked.pop() + 1) or ask(question), seconds
        )

    monkeypatch.setattr(yard.engine.toolbox, "run", counting)
    assert all(yard.engine.use(yard.ann, artifact, {}).success for _ in range(4))
    assert asked == [2, 2, 0, 0]
