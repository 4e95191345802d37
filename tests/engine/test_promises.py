"""The engine's promises, held over seeded runs of tools that do anything, in any order, with any values."""

import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.engine.saves import Save
from game.engine.world import MASTER
from tests.chance import seeded
from tests.yard import Yard

CAST = ["Ann", "Bob", "Villager", "Coin", "Box", "Wand", "Made"]
NUMBERS = "[1, 2, 3, 0, -1, 2.5, 40, 1e9, 10**30, 1e-320, float('nan'), float('inf')]"
TEXTS = "['gold', 'hp', 'speed', 'Made', 'wall', 'a b', '', '\\x00', '🧲', 'x' * 70, 'x' * 3000]"
DEEDS = [  # `a` and `b` are entities, `n` is a number and `t` a text
    "world.give(a, b)",
    "world.give(a, user)",
    "world.move(a, n, 1)",
    "world.remove(a)",
    "a['gold'] = a.get('gold', 0) + n",
    "a[t] = n",
    "a[t] = t",
    "a['name'] = t",
    "a.pop(t, None)",
    "world.spawn('Made', t, n, 0)",
    "world.spawn('Made', 'M', 1, 1, kind='soul')",
    "world.make_artifact('Made', 'M', 'idle', {'junk': [n, t]}, holder=a, cooldown=n)",
    "world.make_law('Made', 'every', 'idle', {'junk': []}, holder=a, seconds=n)",
    "world.later(n, 'idle', junk=[t, n])",
    "world.boost(a, t, n, 2)",
    "world.over_time(a, 'hp', -n, 3)",
    "world.set_tile(n, 3, 'wall')",
    "world.walk_to(a, n, 4, 'speed')",
    "world.walk(a, (n, -1), t)",
    "world.push(a, b, n)",
    "world.set_look(a, {'emoji': t, 'size': n})",
    "world.set_nature(a, [t], {t: n})",
    "world.set_opinion(a, b, n)",
    "world.record('deed', t)",
    "world.define_stat(t, weight=n, high=n)",
    "world.define_terrain(t, t)",
    "world.request('favour', a, t)",
]
ENDINGS = ["pass", "world.refuse('No.')", "raise KeyError('midway')"]
ACT = f"""
def act(world: World, user: Entity, script: list, ending: int) -> str:
    for deed, one, other, number, text in script:
        a: Any = world.find({CAST}[one]) or user
        b: Any = world.find({CAST}[other]) or user
        n: Any = {NUMBERS}[number]
        t: Any = {TEXTS}[text]
"""
ACT += "".join(f"        if deed == {number}:\n            {deed}\n" for number, deed in enumerate(DEEDS))
ACT += "".join(f"    if ending == {number}:\n        {ending}\n" for number, ending in enumerate(ENDINGS))
ACT += "    return 'Done.'\n"
UNWRITTEN = {"script": [], "ending": 0}
PROPS = """
world.spawn('Coin', 'C', 1, 0)
world.give(world.spawn('Box', 'B', 0, 1), world.find('Villager'))
world.make_artifact('Wand', 'W', 'idle', {'junk': []}, holder=world.find('Box'))
"""


def usually_tame(tame, count):
    return st.integers(0, tame - 1) | st.integers(0, tame - 1) | st.integers(0, count - 1)


WHO = st.integers(0, len(CAST) - 1)
STEPS = st.tuples(st.sampled_from(range(len(DEEDS))), WHO, WHO, usually_tame(3, 12), usually_tame(3, 11)).map(
    list
)
MOVES = st.fixed_dictionaries(
    {
        "by": st.sampled_from(["ann", "bob", "master"]),
        "script": st.lists(STEPS, min_size=1, max_size=3),
        "ending": st.sampled_from([0, 0, 0, 1, 2]),
        "wait": st.sampled_from([0, 0.3, 2.5, 700]),
    }
)
PLAYS = st.lists(MOVES, min_size=3, max_size=8)


@pytest.fixture(scope="module", autouse=True)
def stocked(yard_parts):
    yard_parts[0].add_tool("def idle(user: Entity, junk: list) -> str:\n    user['idled'] = 1\n    return ''")
    yard_parts[0].add_tool(ACT)


class Stage(Yard):
    def __init__(self, parts):
        super().__init__(*parts)
        self.decree(PROPS)
        self.scripts = {}
        for name, soul in (("ann", self.ann), ("bob", self.bob)):
            made = f"'Script', 'S', 'act', {UNWRITTEN}, holder=world.find('{soul}'), cooldown=0"
            self.scripts[name] = soul, self.decree(f"return world.make_artifact({made})['id']")
            with self.engine.upkeep():
                self.world.update(soul, name=name.title())

    def ready(self, move):
        """Returns the use, yet to be made."""
        args = {"script": move["script"], "ending": move["ending"]}
        if move["by"] == "master":
            return lambda: self.engine.execute("act", args)
        soul, script = self.scripts[move["by"]]
        with self.engine.upkeep():
            self.world.update(script, binding=replace(self[script].binding, args=args))
        return lambda: self.engine.use(soul, script, {})

    def play(self, move):
        self.ready(move)()
        self.wait(min(move["wait"], 2.5) if self.world.laws("every") else move["wait"])


def records(world):
    return {name: dict(table) for name, table in world.tables.items()}


def indexes(world):
    return {key: ids for key, ids in world._index.items() if ids}


@seeded(40)
@given(PLAYS)
def test_a_use_is_kept_whole_or_leaves_no_trace(yard_parts, caplog, moves):
    stage, commits = Stage(yard_parts), []
    stage.engine.on_commit.append(commits.append)
    for move in moves:
        use = stage.ready(move)
        before, filed = records(stage.world), {key: set(ids) for key, ids in indexes(stage.world).items()}
        commits.clear()
        if use().success:
            assert move["ending"] == 0 and commits[0].use.tool == "act"
        else:
            assert (records(stage.world), indexes(stage.world), commits) == (before, filed, [])
        assert not stage.world.journal and "broke down" not in caplog.text
        stage.wait(min(move["wait"], 2.5))


@seeded(40)
@given(PLAYS)
@example([{"by": "master", "script": [[DEEDS.index("world.remove(a)"), 6, 0, 0, 0]], "ending": 0, "wait": 0}])
def test_each_artifact_has_one_holder_or_one_place(yard_parts, moves):
    stage = Stage(yard_parts)
    for move in moves:
        stage.play(move)
        entities = stage.world.entities
        holders = {key: [h for h in entities if entities[key] in stage.world.held(h)] for key in entities}
        for key, entity in entities.items():
            assert holders[key] == ([entity.holder] if entity.holder else [])
            assert not (entity.holder and entity.place)
            chain = [key]
            while holder := entities[chain[-1]].holder:
                assert holder not in chain
                chain.append(holder)
        assert {stage.ann, stage.bob, MASTER} <= entities.keys()


@seeded(40)
@given(PLAYS)
def test_saving_and_then_loading_changes_nothing(yard_parts, moves):
    stage = Stage(yard_parts)
    with tempfile.TemporaryDirectory() as folder:
        with closing(Save(Path(folder))) as save:
            save.write(stage.world, whole=True)
            stage.engine.on_commit.append(save.notice)
            for move in moves:
                stage.play(move)
                save.write(stage.world).result()
        with closing(Save(Path(folder))) as save:
            loaded = save.load()
    assert (records(loaded), loaded.clock) == (records(stage.world), stage.world.clock)
    assert (indexes(loaded), loaded.digest()) == (indexes(stage.world), stage.world.digest())
