import pygame

from game.client.sheets.card import Card
from game.client.sheets.composer import Composer
from game.client.sheets.sentence import Sentence
from game.protocol import VERSION, Result, Welcome
from game.protocol.waking import MasterState, ModelChoice
from game.protocol.wishing import Forging, Step, Word, Words
from tests.client.samples import ACTIONS, WORDS, action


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
    player.until(lambda: world.commands == [("cancelWish", {})])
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


def test_the_host_wakes_the_game_master(world, visitor):
    world.welcome = Welcome(VERSION, host=True)
    world.answers["models"] = [
        ModelChoice(f"builtin:{number}", f"Model {number}", "1 GB") for number in range(9)
    ]
    player = visitor.enter()
    world.feed("master", MasterState("absent"))
    player.until(lambda: player.visit.master.state == "absent")
    player.tap("master", "page/back", "option/Model 8")
    player.until(lambda: world.commands == [("models", {}), ("wake", {"model": "builtin:8"})])


def test_with_no_game_master_the_wish_button_says_so_before_any_word_is_chosen(world, player):
    world.feed("master", MasterState("absent"))
    player.until(lambda: player.visit.master.state == "absent")
    player.tap("wish")
    assert "until the host chooses one" in player.sheet.note
    assert world.commands == world.performed == []
