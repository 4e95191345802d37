"""Getting a model and losing it again, over a real socket."""

import json
import stat
import threading

import pytest

from game.host import models, paths
from game.master.care import vigil, waking
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.playing import hosting, until
from tests.scripted_model import CutOff, ScriptedModel
from tests.scripted_services import Ollama

KEY = "sk-open-sesame-1234"
PAYS = code("user['gold'] += user['speed'] * 2", "")


def state(guest, wanted, **fields):
    """The state on the screen, once it is this one."""
    expected = {"state": wanted, **fields}.items()
    return until(
        lambda: next((now for now in guest.feed("master")[-1:] if expected <= now.items()), None), 40
    )


def wish(guest):
    """How it ends."""
    well, heard = guest.action(slot="wish"), len(guest.feed("forge"))
    text = "a stone that pays me for my speed"
    assert guest.perform(well, dict.fromkeys(well["parameters"]["required"], text))["success"]
    return lambda: next(
        (n for n in guest.feed("forge")[heard:] if n["stage"] in ("granted", "refused")), None
    )


def test_ollama_fetches_a_model_while_play_goes_on_and_the_choice_is_kept(village, monkeypatch):
    with Ollama(pullable=["smollm2:360m"]) as ollama:
        monkeypatch.setenv("OLLAMA_HOST", ollama.url)
        with hosting(village, model=None) as hosted:
            host = hosted.join(hosted.host_token)
            assert until(lambda: host.feed("arrangements"))[-1]["offer"]
            assert host.command("wake", model="ollama:smollm2:360m")["success"]
            state(host, "loading", detail="downloading", progress=0.25, size=Ollama.SIZE)
            assert host.perform(host.actions[0], {"direction": [0, 1]})["success"]
        with hosting(village, model=None) as hosted:  # it was cut short, and goes on unasked
            host = hosted.join(hosted.host_token)
            state(host, "loading", progress=0.25)
            ollama.may_finish.set()
            state(host, "ready", model="ollama:smollm2:360m")
            assert not host.feed("arrangements")[-1].get("offer")


def test_a_model_named_on_the_command_line_is_never_pulled(village, monkeypatch):
    with Ollama(pullable=["smollm2:360m"]) as ollama:
        monkeypatch.setenv("OLLAMA_HOST", ollama.url)
        with hosting(village, "ollama:smollm2:360m") as hosted:
            assert "ollama pull" in state(hosted.join(), "failing")["detail"]
    assert ollama.pulled == []


def test_a_key_in_the_environment_starts_no_calls(village, monkeypatch):
    with ScriptedModel() as paid, Ollama() as ollama:
        for name, value in {
            "OPENAI_API_BASE": paid.url,
            "OPENAI_API_KEY": KEY,
            "OLLAMA_HOST": ollama.url,
        }.items():
            monkeypatch.setenv(name, value)
        with hosting(village, model=None) as hosted:
            host = hosted.join(hosted.host_token)
            state(host, "absent")
            assert not [each for each in host.command("models")["data"] if "openai" in each["model"]]
    assert paid.requests == []


def test_an_entered_key_is_sent_to_its_endpoint_and_shown_to_nobody(village, monkeypatch, caplog):
    caplog.set_level("INFO")
    with scripted_master(monkeypatch, ["give gold to me"], [PAYS]) as server:
        monkeypatch.delenv("OPENAI_API_BASE")
        with hosting(village) as hosted:
            host, guest = hosted.join(hosted.host_token), hosted.join()
            for name in (
                "models",
                "wake",
                "rest",
                "arrange",
                "testEndpoint",
                "forgetKeys",
                "requests",
                "request",
            ):
                assert guest.command(name)["message"] == "Only the host can do that."
            found = host.command("testEndpoint", url=server.url, key=KEY)["data"]
            assert server.requests == []
            host.command("wake", model=found["models"][0]["model"])
            state(guest, "ready")
            assert until(wish(guest), 40)["stage"] == "granted"

            asked = [
                host.command("request", number=r["number"])["data"] for r in host.command("requests")["data"]
            ]
            assert any(
                "user['speed']" in each.get("reply", "") and "Stored" in each.get("trial", "")
                for each in asked
            )
            assert any(each.get("prompt") for each in host.heard["debugInfo"])
            assert guest.heard["debugInfo"] and not any(
                each.get("prompt") for each in guest.heard["debugInfo"]
            )
            assert until(lambda: host.feed("arrangements")[-1].get("spent")) and not guest.feed(
                "arrangements"
            )
            assert any("Its trials showed" in each.get("trial", "") for each in asked)

            assert {headers["authorization"] for headers in server.headers} == {f"Bearer {KEY}"}
            assert KEY not in json.dumps([host.heard, guest.heard, found, asked]) + caplog.text
            kept = [*village.rglob("*"), *paths.settings("").rglob("*"), *paths.state("").rglob("*")]
            (holder,) = (file for file in kept if file.is_file() and KEY.encode() in file.read_bytes())
            assert holder == paths.settings(models.KEYS) and stat.S_IMODE(holder.stat().st_mode) == 0o600
            host.command("forgetKeys")
            state(guest, "absent")
            assert not holder.exists() and models.saved() is None


@pytest.mark.parametrize("fault", ["dies", "stalls", "raves"])
def test_play_goes_on_when_the_model_fails_in_a_wish_and_the_next_is_granted(village, monkeypatch, fault):
    monkeypatch.setattr(waking, "PAUSES", (0.2,))
    monkeypatch.setattr(vigil, "READS_A_SECOND", 10**6)
    monkeypatch.setattr(vigil, "RUBBISH", 1)
    monkeypatch.setattr(vigil, "SILENCE", 2.0 if fault == "stalls" else 45.0)
    struck, healed = threading.Event(), threading.Event()

    def stall():
        yield "```python\ndef"
        healed.wait(60)

    def answer(request):
        # With one sound answer, the forge could compose its way past any rubbish that followed.
        if healed.is_set() or (fault != "raves" and not struck.is_set() and "response_format" in request):
            return {"awake": True} if "awake" in json.dumps(request["messages"][-1]) else sound(request)
        struck.set()
        return {"dies": CutOff("```python\ndef", None), "stalls": stall(), "raves": CutOff("\x00\u202e}{ ")}[
            fault
        ]

    with (
        scripted_master(monkeypatch, ["give gold to me"], [PAYS]) as server,
        hosting(village, MODEL) as hosted,
    ):
        sound, server.answer = server.answer, answer
        guest = hosted.join()
        wishes, ended = guest.stats["wishes"], wish(guest)
        assert state(guest, "failing")["detail"]
        assert guest.perform(guest.actions[0], {"direction": [0, 0]})["success"]
        assert until(ended, 60)["stage"] == "refused"
        until(lambda: guest.stats["wishes"] == wishes)
        monkeypatch.setattr(vigil, "SILENCE", 45.0)
        healed.set()
        state(guest, "ready")
        assert until(wish(guest), 40)["stage"] == "granted"


def test_what_a_wished_tool_says_as_it_runs_is_masked_until_the_host_says_otherwise(village, monkeypatch):
    rude = code("user['gold'] += 2  # shit\nworld.say(user, 'Oh ' + 'tihs'[::-1])", "")
    with scripted_master(monkeypatch, ["give gold to me"], [rude]), hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        assert "# ****" in until(wish(host), 40)["source"]
        host.perform(host.action(slot="offer"), {"choice": "take it"})
        stone = host.action(name="Lodestone", toolName=host.command("codex")["data"]["entries"][0]["name"])

        def says(words):
            until(lambda: host.perform(stone)["success"], 40)
            until(lambda: any(event.get("text") == words for event in host.events))

        says("Oh ****")
        assert "shit" not in json.dumps(host.heard)
        assert not host.command("arrange", family="no")["success"]
        host.command("arrange", family=False)
        says("Oh shit")
    assert models.preferences().family is False


def test_the_codex_names_who_wished_for_a_tool(village, monkeypatch):
    with scripted_master(monkeypatch, ["give gold to me"], [PAYS]), hosting(village, MODEL) as hosted:
        guest = hosted.join()
        assert until(wish(guest), 40)["stage"] == "granted"
        (entry,) = guest.command("codex", shelf="forged")["data"]["entries"]
        assert not guest.command("codex", start=-1)["success"]
        assert "no tool named" in guest.command("tool", tool="é" * 5000)["message"]
        assert entry["wisher"] == guest.entities[guest.soul]["name"]
