import pygame
import pytest
from msgspec.structs import replace

from game.client.sheets.card import Card
from game.client.sheets.composer import Composer
from game.client.sheets.sentence import Sentence
from game.protocol import Result
from game.protocol.waking import MasterState
from game.protocol.wishing import Charm, Fired, Forging, Making, Step, Word, Words
from tests.client.samples import ACTIONS, WORDS, action

REFORGING = Words(
    "thing",
    {
        "thing": Step("?", [Word("a kite", "Kite", "🪁"), Word("Reforge", "Reforge", "⚒️", "held")]),
        "held": Step("?", [Word("my Kite so that it", "Kite", "🪁", "change", artifact="kite")]),
        "change": Step("?", [Word("is louder", "Louder", "📣")]),
    },
)


def open_composer(world, player):
    world.results["amble"] = Result(True, "", ["ada", -3, -1, world.now(), 0])
    player.tap("wish")
    player.until(lambda: isinstance(player.sheet, Composer))


def test_a_wish_is_composed_from_pictures(world, player):
    open_composer(world, player)
    player.tap("word/0/Drum/a drum", "composer/undo", "word/0/Kite/a kite")
    assert "composer/wish" not in player.zones
    player.tap("word/1/Sings/that sings")
    assert "composer/wish" in player.zones
    player.tap("word/2/Softly/, softly", "composer/wish")
    player.until(lambda: len(world.performed) == 2)
    assert world.performed[1] == ("font", {"plea": "a kite that sings, softly"})
    assert player.sheet is None


def test_a_composed_wish_can_be_finished_by_typing(world, player):
    open_composer(world, player)
    player.tap("word/0/Kite/a kite", "composer/type")
    player.post(pygame.TEXTINPUT, text=" of gold")
    player.tap("done")
    player.until(lambda: len(world.performed) == 2)
    assert world.performed[1] == ("font", {"plea": "a kite of gold"})
    assert player.sheet is None


def test_a_surprise_is_always_whole_even_if_the_steps_go_round():
    circle = Words("a", {"a": Step("?", [Word("more", "More", "➕", "a")])})
    for sentence in (Sentence(WORDS), Sentence(circle)):
        for _ in range(10):
            sentence.surprise()
            assert sentence.whole


def test_the_forge_folds_away_and_can_cancel_the_wish(world, player):
    world.feed("forge", Forging("a kite", "writing", attempt=2, source="def kite(", note="It did nothing."))
    player.tap("forge/fold")
    assert "forge/cancel" not in player.zones
    player.tap("forge/unfold", "forge/cancel")
    player.until(lambda: ("cancelWish", {}) in world.commands)
    world.feed("forge", Forging("a kite", "refused", note="Cancelled."))
    player.tap("forge/close")
    assert not [name for name in player.zones if name.startswith("forge/")]


def test_an_offer_pops_up_can_be_put_off_and_sends_the_choice(world, player):
    world.emit(
        "availableActions", [*ACTIONS, action("Kite", "🪁", "offer", reply={"enum": ["keep", "leave"]})]
    )
    player.until(lambda: isinstance(player.sheet, Card))
    assert "card/Keep" not in player.zones  # a tap meant for the world cannot answer it
    player.tap("close")
    assert player.sheet is None
    player.tap("offer", "card/Keep")
    player.until(lambda: world.performed == [("kite", {"reply": "keep"})])


def test_with_no_game_master_a_wish_can_still_be_composed_and_surprises_are_simple(world, player):
    world.feed("master", MasterState("absent"))
    player.until(lambda: player.visit.master.state == "absent")
    open_composer(world, player)
    surprises = {player.tap("composer/surprise") or player.sheet.sentence.text for _ in range(12)}
    assert surprises <= {"a kite that sings", "a drum that sings"}


def test_a_bead_goes_back_to_its_word(world, player):
    open_composer(world, player)
    player.tap("word/0/Kite/a kite", "word/1/Sings/that sings", "word/2/Softly/, softly", "composer/undo")
    player.tap("bead/1")
    assert player.sheet.sentence.text == "a kite"


def test_a_kiosk_offers_no_typing(world, player):
    player.shell.kiosk = True
    open_composer(world, player)
    player.locate("composer/surprise")
    assert "composer/type" not in player.zones


def test_a_surprise_never_puts_an_artifact_up_for_reforging():
    sentence = Sentence(REFORGING)
    assert {sentence.surprise() or sentence.text for _ in range(30)} == {"a kite"}


def test_a_card_shows_the_source_on_request_and_leads_to_the_well_to_reforge(world, player):
    world.answers |= {"making": Making("def sing(): ...", wished=True), "words": REFORGING}
    world.results["amble"] = Result(True, "", ["ada", -3, -1, world.now(), 0])
    world.feed("charms", [Charm(action("Kite", "🪁", details={"how": "written"}), "Every second", True)])
    player.tap("charm/kite", "card/code", "card/⚒️ Reforge")
    player.until(lambda: isinstance(player.sheet, Composer))
    player.tap("word/2/Louder/is louder", "composer/wish")
    player.until(lambda: ("font", {"plea": "Reforge my Kite so that it is louder"}) in world.performed)


def test_a_charm_flashes_when_it_fires_and_once_taken_off_is_found_in_the_bag(world, player):
    player.shell.settings.show_hints = False  # a hint's ring is golden too
    kite = action("Kite", "🪁")
    world.feed("charms", [Charm(kite, "Every second", True)])
    rim = player.locate("charm/kite")[0], player.frames.fingers.zone("charm/kite").rect.top - 1

    def golden():
        red, _, blue, _ = player.frames.screen.get_at(rim)
        return red > 240 and blue < 210

    assert not golden()
    player.until(lambda: world.feed("charmFired", Fired("kite", "Whee!")) or golden())
    player.tap("charm/kite", "card/Take it off")
    player.until(lambda: ("wear", {"artifactId": "kite", "worn": False}) in world.commands)
    world.feed("charms", [Charm(kite, "Every second", False)])
    player.until(lambda: "charm/kite" not in player.zones)
    player.tap("bag", "charm/kite", "card/Put it on")
    player.until(lambda: ("wear", {"artifactId": "kite", "worn": True}) in world.commands)


def test_the_librarys_matches_come_as_one_card_with_a_tab_for_each(world, player):
    choice = {"enum": ["take it", "forge it later", "no thanks"]}
    matches = [
        replace(action(name, "🪁", "offer", {"effects": ["Flies"]}, choice=choice), tool_name="open_match")
        for name in ("Kite", "Glider")
    ]
    world.emit("availableActions", [*ACTIONS, *matches])
    player.tap("close")
    player.step(3)
    assert player.sheet is None
    player.tap("offer", "match/1", "card/Take it")
    player.until(lambda: world.performed == [("glider", {"choice": "take it"})])


def test_a_kept_wish_stays_folded_and_leaves_the_well_free(world, player):
    world.feed("forge", Forging("a kite", "kept"))
    player.locate("forge/unfold")
    open_composer(world, player)
    player.tap("close", "forge/unfold", "forge/cancel")
    player.until(lambda: ("cancelWish", {}) in world.commands)


def test_a_player_with_no_wish_left_is_told_before_building_one(world, player):
    world.answers["words"] = replace(WORDS, refusal="None left.")
    world.results["amble"] = Result(True, "", ["ada", -3, -1, world.now(), 0])
    player.tap("wish")
    player.until(lambda: ("refused", "None left.") in player.notices)
    assert player.sheet is None


def test_a_refusal_is_heard_though_a_kept_wish_takes_its_place_at_once(world, player):
    world.feed("forge", Forging("a drum", "refused", note="It did nothing."))
    world.feed("forge", Forging("a kite", "kept"))
    player.until(lambda: ("refused", "“a drum” was not granted. It did nothing.") in player.notices)


@pytest.mark.parametrize("size", [(800, 480), (1280, 720), (480, 800)])
def test_the_forge_never_covers_the_souls_health(world, player, size):
    player.resize(size)
    world.feed("forge", Forging("a kite", "writing", attempt=2, note="It did nothing at all. " * 9))
    player.locate("forge/fold")
    zones = player.frames.fingers.zones
    panel = zones[player.zones.index("forge/cancel") - 1]
    assert panel.rect.top >= player.frames.fingers.zone("portrait").rect.bottom
