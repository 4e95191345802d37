"""Played on a world that is nothing like the shipped one, so these also show that no content is built in."""

import json
import urllib.error
import urllib.request
from contextlib import suppress

import pygame
import pytest
import socketio

from game.engine.errors import Failure
from game.engine.limits import CHUNK as ENGINE_CHUNK
from game.master.toolbox import LibraryToolbox
from game.protocol import CHUNK
from game.server import limits
from tests.playing import MOONBASE, hosting, until, wishforge


def test_the_window_draws_a_world_that_it_has_never_seen(tmp_path):
    shot = tmp_path / "moon.png"
    options = "--world", tmp_path / "moon", "--prompt", MOONBASE, "--model", "none", "--port", 0
    wishforge("play", "--screenshot", shot, "--size", "800x480", *options, SDL_VIDEODRIVER="dummy")
    picture = pygame.image.load(shot)
    red, green, blue, _ = pygame.transform.average_color(picture, (150, 150, 150, 150))
    assert picture.get_size() == (800, 480)
    assert max(abs(red - 0x99), abs(green - 0x99), abs(blue - 0x9F)) < 30


def test_actions_are_built_from_artifacts_and_walking_comes_first(moon):
    actions = moon.join().actions
    assert [action["toolName"] for action in actions] == ["roll", "zap", "warp"]
    formats = [[p["format"] for p in action["parameters"]["properties"].values()] for action in actions]
    assert formats == [["direction"], ["entity"], ["tile"]]


def test_a_bystander_gets_the_very_row_that_the_mover_was_answered_with(moon):
    mover, bystander = moon.join(), moon.join()
    row = mover.perform(mover.actions[0], {"heading": [1, 0]})["motion"]
    assert row[:3] == [mover.soul, 4, 4] and row[4:] == [8, 12, 4]
    until(lambda: any(row in update["motions"] for update in bystander.heard["gameStateUpdate"]))


def test_each_sees_the_other_act(moon):
    one, other = moon.join(), moon.join()
    assert one.perform(one.action(toolName="zap"), {"other": other.soul})["message"] == "Bzzt."
    until(lambda: other.stats["charge"] == one.entities[other.soul]["stats"]["charge"] == 25)
    until(
        lambda: any((e["kind"], e["source"], e.get("emoji")) == ("use", one.soul, "🔋") for e in other.events)
    )


def test_a_guest_is_sent_only_what_is_near(moon):
    assert CHUNK == ENGINE_CHUNK
    rover, stayer = moon.join(), moon.join()
    warp = rover.action(toolName="warp")
    rover.perform(warp, {"to": [300, 0]})
    until(lambda: set(rover.entities) == {rover.soul} and rover.soul not in stayer.entities)
    crater = [
        c for u in stayer.heard["gameStateUpdate"] for c in u.get("chunks", []) if (c["x"], c["y"]) == (0, 0)
    ]
    assert crater[-1]["tiles"][4 * CHUNK + 4] == 1
    rover.perform(warp, {"to": [5, 5]})
    until(lambda: len(rover.entities) == 3 and rover.soul in stayer.entities)
    assert stayer.rows[rover.soul][1:3] == [5, 5]


def test_a_repeated_id_returns_the_first_result_and_does_nothing(moon):
    guest = moon.join()
    for action_id in ("a", "a", "b"):
        assert guest.perform(guest.action(toolName="zap"), {"other": guest.soul}, id=action_id)["success"]
    guest.perform(guest.action(toolName="warp"), {"to": [5, 5]})
    until(lambda: guest.rows[guest.soul][1] == 5)
    assert guest.stats["charge"] == 30


def test_a_result_is_an_event_only_when_no_ack_was_asked_for(moon):
    guest = moon.join()
    guest.perform(guest.actions[0], {"heading": [0, 0]})
    guest.client.emit("performAction", {"artifactId": "nothing", "args": {}})
    refusal = {"success": False, "message": "You hold no such artifact.", "motion": None}
    assert until(lambda: guest.heard["actionResult"]) == [refusal]


@pytest.mark.parametrize("message", ["walk", 7, [], {"artifactId": 5}, {"artifactId": "\ud800", "args": []}])
def test_a_malformed_message_is_refused_and_play_goes_on(moon, message):
    guest = moon.join()
    for event in ("performAction", "command"):
        assert guest.client.call(event, message)["success"] is False
    assert guest.perform(guest.actions[0], {"heading": [0, 1]})["success"]


def test_odd_auth_is_refused_with_the_reason(moon):
    for auth in ("host", ["token"], {"token": 7}, {"code": None}, {"token": "x" * 201}):
        client, refusals = socketio.Client(reconnection=False), []
        client.on("connect_error", refusals.append)
        with pytest.raises(socketio.exceptions.ConnectionError):
            client.connect(moon.url, auth=auth, transports=["websocket"])
        assert refusals[0]["message"].startswith("auth must be an object whose code and token")


def test_nobody_uses_anothers_artifact(moon):
    owner, thief = moon.join(), moon.join()
    assert thief.perform(owner.actions[0], {"heading": [1, 0]})["message"] == "You hold no such artifact."


def test_a_token_resumes_its_soul_and_is_saved_only_as_a_hash(tmp_path):
    with hosting(tmp_path, prompt=MOONBASE) as moon:
        first = moon.join()
        assert moon.join(first.token).soul == first.soul
        until(lambda: first.heard["goodbye"])
        assert moon.join("a guess").soul != first.soul
    assert not any(
        first.token.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()
    )
    with hosting(tmp_path) as moon:
        assert moon.join(first.token).soul == first.soul


def test_a_soul_stops_when_its_player_drops_out(moon):
    walker, bystander = moon.join(), moon.join()
    walker.perform(walker.actions[0], {"heading": [0, 1]})
    walker.client.disconnect()
    until(lambda: (row := bystander.rows[walker.soul])[2] > 4 and len(row) == 5)


def test_only_the_host_token_gives_host_powers(moon):
    guest, host = moon.join(), moon.join(moon.host_token)
    assert [one.heard["welcome"][0]["host"] for one in (guest, host)] == [False, True]
    assert guest.command("wake", model="none")["message"] == "Only the host can do that."
    assert host.command("wake", model="none")["success"]
    assert "is not a model" in host.command("wake", model="oracle")["message"]


def test_a_web_page_cannot_join(moon):
    with pytest.raises(socketio.exceptions.ConnectionError):
        moon.join(headers={"Origin": "https://games.example"})
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(
            urllib.request.Request(f"{moon.url}/health", headers={"Host": "games.example"})
        )
    assert json.load(urllib.request.urlopen(f"{moon.url}/health"))["players"] == 0


def test_a_crowds_actions_are_each_done_once_and_answered(moon, monkeypatch):
    monkeypatch.setattr(limits, "CROWD", 1)
    guests, answers = [moon.join() for _ in range(3)], []
    for number, guest in 2 * list(enumerate(guests)):
        action = {"artifactId": guest.actions[0]["artifactId"], "args": {"heading": [number - 1, 1]}, "id": 1}
        guest.client.emit("performAction", action, callback=answers.append)
    until(lambda: len(answers) == 6)
    rows = {tuple(answer["motion"]) for answer in answers}
    assert sorted(row[0] for row in rows) == sorted(guest.soul for guest in guests)
    until(
        lambda: (
            rows <= {tuple(row) for update in guests[0].heard["gameStateUpdate"] for row in update["motions"]}
        )
    )


def test_a_join_law_that_ran_out_of_time_is_tried_again_at_once(moon, monkeypatch):
    run, failures = LibraryToolbox.run, [Failure("The tool ran out of time.")]

    def slow_at_first(*given):
        if failures:
            raise failures.pop()
        return run(*given)

    monkeypatch.setattr(LibraryToolbox, "run", slow_at_first)
    guest = moon.join()
    assert not failures and guest.rows[guest.soul][1:3] == [4, 4]


def test_a_guest_who_cannot_be_greeted_is_told_so_and_can_come_again(moon, monkeypatch):
    told, client = [], socketio.Client(reconnection=False)
    client.on("goodbye", told.append)
    with monkeypatch.context() as patch, suppress(socketio.exceptions.ConnectionError):
        patch.setattr("game.server.actions.action_view", None)
        client.connect(moon.url, transports=["websocket"])
    assert "Try again" in until(lambda: told)[0]
    assert moon.health()["players"] == 0 and moon.join().actions
