"""The composer's words, as the shipped world offers them."""

import re
from functools import cache

import pytest

from game.engine.controls import SCHEMAS
from game.engine.records import Binding, Entity, Look, Proof
from game.host import paths
from game.master.well import reforging
from game.master.well.known import Meetings
from game.master.well.words import offered_words, pictures
from tests.master.wellside import wellside

PATH = paths.ASSETS / "words.toml"


@pytest.fixture
def well(village):
    with wellside(village) as opened:
        yield opened


def words_of(well, meetings=None):
    return offered_words(well.world, PATH, well.world.entities[well.me], meetings)


def can_say(words, sentence, step=None):
    step = words.steps.get(words.first if step is None else step)
    if not sentence:
        return step is None or step.optional
    return any(
        can_say(words, sentence.removeprefix(word.text).lstrip(), word.next)
        for word in (step.words if step else ())
        if sentence.startswith(word.text)
    )


def give_wished(well, name):
    binding = Binding("heal_self", 1, proof=Proof("written", (), {}))
    with well.engine.upkeep():
        well.world.put(Entity("mine", 9000, "artifact", name, holder=well.me, binding=binding))


def test_the_words_can_say_what_no_tool_does_and_cannot_say_nonsense(well):
    words = words_of(well)
    for sentence in (
        "a helm that raises my intelligence while I hold it",
        "a lens that tells me the lore of the creature I point at",
        "a compass that points the way to the Dragon Hoard",
        "a rod that gives me gold only when I stand by water",
        "a charm that heals me whenever I am hurt",
        "a wand that fills the air with fireworks",
        "a bow that steals health from my target and makes me faster only at night, but costs me 5 gold",
    ):
        assert can_say(words, sentence), sentence
    for sentence in (
        "a wand that hurts my target every few seconds",
        "a wand that heals me while I hold it",
        "a wand that heals me and hurts my target and heals me",
        "a wand that gives me wishes",
        "a wand that heals",
    ):
        assert not can_say(words, sentence), sentence


def test_any_three_words_make_a_wish_so_that_it_takes_five_taps(well):
    words = words_of(well)

    def most(name):
        step = words.steps.get(name)
        return 1 + max(most(word.next) for word in step.words) if step and not step.optional else 0

    assert most(words.first) == 3


def test_every_sentence_is_one_that_the_well_takes(well):
    give_wished(well, "W" * 60)
    words = words_of(well)

    @cache
    def longest(name):
        return max(len(word.text) + 1 + longest(word.next) for word in words.steps[name].words) if name else 0

    assert longest(words.first) <= SCHEMAS["Wish"]["maxLength"]
    for word in (word for step in words.steps.values() for word in step.words):
        assert word.text and word.label and word.emoji and not re.search(r"[{}_]|  ", word.text + word.label)


def test_the_words_grow_with_what_the_player_has_and_has_met(well):
    meetings = Meetings(well.world)
    sentences = (
        "a drum that summons an ice bear",
        "a ring that gives me wood",
        "a crown that raises my wit",
        "a compass that points the way to the Helm of Wisdom",
        "a hammer that turns the ground to toffee",
        "Reforge my Odd {stat} Hat so that it also heals me",
    )
    assert not any(can_say(words_of(well, meetings), sentence) for sentence in sentences)

    bear = well.engine.execute("release", {"creature": "Ice Bear", "tile": [4, 1], "level": 3}).message
    meetings.look_around(well.world.entities[well.me])
    well.engine.execute("define_stat", {"name": "wit", "icon": "🦊", "color": "red", "weight": 0})
    well.engine.execute("define_terrain", {"name": "toffee", "color": "brown", "pattern": "dirt"})
    helm = {"name": "Helm of Wisdom", "look": "🪖", "tool": "heal_self", "at": [300, 300]}
    well.engine.execute("add_artifact", helm)
    well.set(wood=1, wit=2)
    give_wished(well, "Odd {stat} Hat")
    with well.engine.upkeep():
        well.world.remove(bear)
        well.world.update("mine", look=Look("🎩"))
    words = words_of(well, meetings)
    assert [sentence for sentence in sentences if not can_say(words, sentence)] == []
    assert reforging.read(well.world, well.me, sentences[-1]).change == "it also heals me"


def test_each_object_has_a_picture_for_the_artifact_that_is_wished_as_it():
    assert pictures(PATH)["a wand"] == "🪄" and all(text.startswith("a ") for text in pictures(PATH))


def test_the_words_warn_of_a_wish_that_the_well_would_refuse(well):
    assert words_of(well).refusal == ""
    well.set(wishes=0)
    assert "no wishes left" in words_of(well).refusal
