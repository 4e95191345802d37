"""The Game Master's sheets, by touch, against a real hosted world."""

import pygame
import pytest

from game.client.sheets.master import addon
from game.client.sheets.master.choosing import Offer
from game.host import models
from game.host.options import Options
from tests.scripted_model import ScriptedModel
from tests.scripted_services import Hub


@pytest.fixture
def soon_asked(no_ollama, monkeypatch):
    monkeypatch.setattr(addon, "FIRST_LOOK", 0.1)


def write(player, text):
    player.locate("entry")
    player.post(pygame.TEXTINPUT, text=text)
    player.tap("done")


def test_the_first_launch_offers_a_model_once_and_a_refused_one_gives_way_to_the_next(
    village, open_window, soon_asked, monkeypatch, tmp_path
):
    with Hub("nobody/nothing", {}) as hub:
        hub.stand_in(monkeypatch, tmp_path / "hub")
        player = open_window(Options(village, port=0)).enter()
        player.locate("option/Wake the Game Master")
        first = player.sheet.choice
        assert first.model.startswith("builtin:") and first.size > 10**8
        player.tap("option/Later")
        player.until(lambda: models.preferences().offered)
        player.wait(0.3)
        assert player.sheet is None and models.saved() is None

        player.tap("master", "option/Wake the Game Master")
        player.until(lambda: isinstance(player.sheet, Offer) and player.sheet.why and player.sheet.choice, 30)
        assert player.sheet.choice.model != first.model and "Could not download" in player.sheet.why
        assert player.visit.master.state == "failing"


def test_an_endpoint_is_entered_and_tested_and_its_requests_are_read(village, open_window, soon_asked):
    with ScriptedModel(lambda _: {"awake": True}) as server:
        player = open_window(Options(village, model="none", port=0)).enter()
        player.tap("master", "option/Other models", "option/Another Ollama or endpoint", "field/Address")
        write(player, "no such place")
        player.tap("option/Test it")
        player.until(lambda: "not an address" in player.sheet.problem)
        player.tap("field/Key")
        write(player, "sk-for-another")
        player.tap("field/Address")
        write(player, ".example")
        assert player.sheet._key == ""
        player.tap("close", "option/Another Ollama or endpoint", "field/Address")
        write(player, server.url)
        player.tap("field/Key")
        write(player, "sk-typed")
        player.tap("option/Test it", "model/scripted")
        player.until(lambda: player.visit.master.state == "ready" and not player.sheet, 30)
        assert server.headers[0]["authorization"] == "Bearer sk-typed"

        player.tap("master", "option/Token budget", "option/100,000 a day", "option/Requests", "request/1")
        player.until(lambda: player.sheet.shown and player.sheet.shown.number == 1)
        assert player.sheet.shown.reply == '{"awake": true}' and models.preferences().budget == 100_000
        player.tap("tab/Prompt", "close", "option/Let it rest")
        player.until(lambda: player.visit.master.state == "asleep")
        player.tap("option/Wake it")
        player.until(lambda: player.visit.master.state == "ready", 30)


def test_one_tap_on_the_rail_reaches_the_end_of_the_codex(village, open_window):
    player = open_window(Options(village, model="none", port=0)).enter()
    player.tap("menu", "option/The codex", "codex/order", "codex/order")
    player.locate("roll/track")
    x, y = player.frames.fingers.zone("roll/track").rect.midbottom
    player.tap((x, y - 2))
    player.until(lambda: any(name.startswith("tool/w") for name in player.zones))
    last = [name for name in player.zones if name.startswith("tool/")][-1]
    player.tap(last)
    player.until(lambda: player.sheet.article and f"tool/{player.sheet.article.entry.name}" == last)
    assert f"def {player.sheet.article.entry.name}(" in player.sheet.article.versions[-1].source
