import re

import msgspec
import pytest

from game.host import paths
from game.master.family import FamilyFilter, masked
from game.protocol import Action, EntityView, Event, Look, State


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Oh SHIT! 🙂 sh1t", "Oh ****! 🙂 ****"),
        ("fuuuck", "******"),
        ("def shit_sword():\n\treturn 'bitch'", "def ****_sword():\n\treturn '*****'"),
        ("FuckWand of McShit, shit2", "****Wand of Mc****, ****2"),
    ],
)
def test_rude_words_are_starred_in_speech_names_and_code(text, shown):
    assert masked(text) == shown


def test_a_word_inside_another_and_the_words_of_a_tale_are_left_alone():
    tale = "In Scunthorpe and Essex, as a bass therapist, I assess a cockatrice, kill 455 bloody assassins"
    tale += " with a bastard sword, under a pussy willow"
    assert masked(tale) == tale


def test_nothing_that_the_game_ships_is_masked():
    files = [paths.FIRST_WORLD, *(f for f in paths.ASSETS.rglob("*") if f.suffix in (".py", ".toml", ".txt"))]
    words = {word for file in files for word in re.findall(r"\w+", file.read_text(encoding="utf-8"))}
    assert len(words) > 1000 and [word for word in words if masked(word) != word] == []


def test_a_message_keeps_its_ids_and_a_clean_one_is_not_copied():
    family, troll = (
        FamilyFilter(),
        EntityView("shit_troll_7", "soul", "Shit Troll", 0, 0, Look(), {"piss": 1}),
    )
    said = Event("say", source=troll.id, text='He said "fuck"\nshit')
    sent = family.outgoing(State(1.0, [[troll.id, 0, 0]], entities=[troll], events=[said]))
    entity, event = sent["entities"][0], sent["events"][0]
    assert entity["id"] == event["source"] == sent["motions"][0][0] == troll.id
    assert (entity["name"], entity["stats"], event["text"]) == (
        "**** Troll",
        {"****": 1},
        'He said "****"\n****',
    )
    clean = State(1.0, [], events=[Event("say", text="Good day")])
    assert family.outgoing(clean) is clean


def test_a_stat_is_masked_whatever_it_is_called():
    stats = dict.fromkeys(["color", "code", "model", "token", "light", "look"], "shit")
    sent = FamilyFilter().outgoing([EntityView("troll_7", "soul", "Troll", 0, 0, Look(), stats)])
    assert set(sent[0]["stats"].values()) == {"****"}


def test_a_choice_that_was_shown_masked_can_still_be_chosen():
    family, schema = FamilyFilter(), {"properties": {"shit_kind": {"enum": ["crap hat", "gold"]}}}
    sent = family.outgoing([Action("wand_1", "wand", "Wand", "", schema, Look())])
    ((name, parameter),) = sent[0]["parameters"]["properties"].items()
    assert not re.search("shit|crap", msgspec.json.encode(sent).decode())
    assert family.incoming({name: parameter["enum"][0]}) == {"shit_kind": "crap hat"}
