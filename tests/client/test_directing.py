"""The host instructs the director from the real window. The model is scripted."""

import pygame
import pytest

from game.host.options import Options
from game.master.director import forms, turns
from tests.master.director.stage import choose
from tests.scripted_model import ScriptedModel


@pytest.mark.slow
def test_the_host_directs_by_touch_and_by_typing_and_buttons_change_at_once(
    village, open_window, monkeypatch
):
    acts = {
        "make a frozen sea to the north": ("raise_land", {"name": "The Frozen Sea", "site": "north"}),
        "better stick": ("temper_artifact", {"artifact": "Stick", "name": "Slimesbane"}),
    }

    def answer(request):
        asked = request["messages"][-1]["content"].partition("\n")[0]
        if asked not in acts:
            return {"awake": True}
        return choose(request, acts[asked][0], **acts[asked][1])

    monkeypatch.setattr(forms, "OFFERED_TO_THE_HOST", 99)
    monkeypatch.setattr(turns, "FAST", float("inf"))
    monkeypatch.setattr(turns.Forge, "warm_up", lambda *_: None)
    with ScriptedModel(answer) as server:
        monkeypatch.setenv("OPENAI_API_BASE", server.url)
        host = open_window(Options(village, model="openai:scripted", port=0)).enter()
        host.until(lambda: host.visit.master and host.visit.master.state == "ready", 30)
        host.tap("menu", "option/Direct the story", "option/Choose from pictures", "word/0/Make land/make")
        host.tap("word/1/Frozen sea/a frozen sea", "word/2/North/to the north", "composer/wish")
        host.until(lambda: "banner" in host.zones, 30)
        host.until(lambda: any("The Frozen Sea" in event.text for event in host.visit.view.chronicle))

        host.tap("banner", "menu", "option/Direct the story", "option/Type an instruction")
        host.post(pygame.TEXTINPUT, text="better stick")
        host.tap("done")
        host.until(lambda: "Slimesbane" in [action.name for action in host.visit.actions], 30)
        host.until(lambda: any("Your Stick is now Slimesbane" in text for _, text in host.notices))
