from contextlib import closing

import pytest

from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge.judge import Judge, tried
from game.master.forge.matching import nearest_tools
from game.master.forge.steps import composed
from game.master.forge.workshop import Workshop
from game.master.proving import Setting


class Bench:
    def __init__(self, realm):
        self.shop, self.setting = Workshop(realm.tools, ASSETS), Setting.of(realm.world)

    def written(self, code):
        drafter = self.shop.drafter("wished", "a wish", self.setting, None)
        return tried(self.shop.tools.vet(drafter.source(code)), self.shop.ground, self.setting)

    def claimed(self, *does):
        steps = self.shop.steps.read(list(does), self.setting)
        return self.written(composed(self.shop.tools, steps))


@pytest.fixture(scope="module")
def bench(shared_village):
    with Realm(Options(shared_village, model="none")) as realm, closing((made := Bench(realm)).shop.ground):
        yield made


def test_every_worked_example_passes_its_trials_and_does_what_it_claims(bench):
    for example in bench.shop.examples.all():
        deeds = {deed.roughly for deed in bench.written(example.code).deeds}
        assert not example.does or deeds == {deed.roughly for deed in bench.claimed(*example.does).deeds}, (
            example
        )


def test_every_step_that_can_be_claimed_composes_a_tool_that_passes(bench):
    said = bench.shop.steps.schema(bench.setting)["properties"]["does"]["items"]["enum"]
    assert all(bench.claimed(each).deeds for each in said)


def judged(bench, does, codes, likelihood=None, **options):
    judge = Judge(bench.claimed(*does), likelihood, **options)
    judge.written += map(bench.written, codes)
    best = judge.best()
    return judge.written.index(best) if best in judge.written else best and "composed"


def test_direction_and_timing_count_in_the_vote(bench):
    assert judged(bench, ["pull target"], ["world.push(target, user)", "world.pull(target, user)"]) == 1
    assert (
        judged(bench, ["poison target"], ["target['hp'] -= 9", "world.over_time(target, 'hp', -1, 9)"]) == 1
    )


def test_the_outcome_that_most_tools_reach_wins(bench):
    codes = ["user['gold'] += 2", "user['gold'] *= 2", "user['gold'] += user['gold']"]
    assert judged(bench, ["give gold to me"], codes) == 1


def test_a_tool_that_makes_the_wish_far_likelier_beats_the_vote(bench):
    codes = ["user['gold'] += 2", "user['gold'] += 2", "user['gold'] *= 2"]
    assert judged(bench, ["give gold to me"], codes, lambda tool: -5 if "*=" in tool.source else -15) == 2


def test_nothing_written_is_chosen_when_no_two_answers_agree(bench):
    assert judged(bench, ["heal me"], ["user['gold'] += 2", "target['hp'] -= 2"]) == "composed"


@pytest.mark.parametrize(
    ("code", "stat", "later"),
    [
        ("user['gold'] = target['gold']\ntarget['gold'] = user['gold']", "gold", [30, 20]),
        (
            "user['hp'] = (user['hp'] + target['hp']) // 2\ntarget['hp'] = (user['hp'] + target['hp']) // 2",
            "hp",
            [50, 50],
        ),
        ("world.move(user, target['x'], target['y'])\nworld.move(target, user['x'], user['y'])", "x", [2, 0]),
        ("user['hp'] += 20\nuser['hp'] = min(user['hp'], 55)", "hp", [55, 60]),
    ],
)
def test_a_rule_reads_things_as_they_stood_before_it(bench, code, stat, later):
    moment = bench.written(code).trials[0].moments["later"]
    assert [moment[role][stat] for role in ("user", "target")] == later


def test_a_small_model_needs_two_witnesses_or_a_twin_or_the_wish_is_refused(bench):
    codes = ["user['gold'] += 2", "target['hp'] -= 2"]
    assert judged(bench, ["heal me"], codes, witnesses=2) is None
    assert judged(bench, ["heal me"], [*codes, "user['gold'] += 3"], witnesses=2) is None
    assert judged(bench, ["heal me"], [*codes, "user['gold'] += 3", "user['gold'] += 4"], witnesses=2) == 0
    assert judged(bench, ["heal me"], [*codes, "user['hp'] += 3"], witnesses=2) == 2
    assert judged(bench, ["heal me"], [*codes, "target['hp'] -= 1 + 1"], witnesses=2) == 1


def test_the_first_half_of_a_rule_stands_when_nobody_is_near_for_the_second(bench):
    alone = bench.written("user['hp'] += 5\nworld.nearby(user)[0]['hp'] -= 5").trials[-1]
    assert alone.outcome.success and alone.moments["later"]["user"]["hp"] == 45


def test_looking_for_matches_counts_no_use_of_any_tool(bench):
    shop = bench.shop
    before = shop.tools.usage()
    assert (
        next(nearest_tools(shop.tools, shop.texts, shop.likeness, "a snake with venom"))[0].name == "poison"
    )
    assert shop.tools.usage() == before


def test_a_name_in_a_wish_does_not_hide_the_example_that_suits_it(bench):
    shown = bench.shop.examples.extra("a potion that points the way to Old Barley", bench.setting)
    assert any("world.bearing" in example.code for example in shown)
