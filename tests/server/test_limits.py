"""Whatever one guest sends, or fails to read, it is told why, and the others play on."""

import json
import shutil
import time
import urllib.error
import urllib.request
from contextlib import closing

import pytest
import socketio
import websocket

from game.server import limits
from tests.playing import MOONBASE, hosting, until

STOP = {"heading": [0, 0]}


def open_line(hosted, join=True):
    """A WebSocket on which anything can be sent."""
    line = websocket.create_connection(
        f"ws://127.0.0.1:{hosted.port}/socket.io/?EIO=4&transport=websocket", 20
    )
    line.recv()
    if join:
        line.send("40")
        read(line, '42["availableActions"')
    return closing(line)


def read(line, *starts):
    while not (text := line.recv()).startswith(starts):
        assert text, "the server hung up"
        if text == "2":
            line.send("3")
    return json.loads(text[text.index("[") :])[-1]


def test_whatever_is_malformed_is_refused_in_words_and_the_line_stays_open(moon):
    garbage = [
        "",
        "hello",
        "4",
        "42",
        "42[]",
        "42{}",
        "42[7]",
        '42["dance"]',
        '42["performAction",',
        "44",
        "47",
    ]
    garbage += ['4{"a":1}', "4" + "[" * 9000, "42" + "[" * 9000, '42["command",{"name":"\\ud800"}]', "4٢"]
    with open_line(moon) as line:
        for text in garbage:
            line.send(text)
            refusal = read(line, '42["actionResult"')
            assert refusal["success"] is False and len(refusal["message"]) > 10, text
        line.send_binary(b"\xff\x00")
        assert read(line, '42["actionResult"')["success"] is False
        line.send('429["command",{"name":"villagers"}]')
        assert read(line, "439")["success"]


def test_a_message_that_is_too_long_or_holds_bytes_is_refused_by_its_ack(moon):
    guest = moon.join()
    assert "64,000 bytes" in guest.perform(guest.actions[0], {"heading": "x" * 70_000})["message"]
    assert "no bytes" in guest.perform(guest.actions[0], {"heading": b"x"})["message"]
    assert guest.perform(guest.actions[0], STOP)["success"]


def test_a_flood_is_refused_then_cut_off_while_another_plays_on(moon, monkeypatch):
    monkeypatch.setattr(limits, "REFUSALS", 50)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 5)
    other, sent = moon.join(), 2 * limits.MESSAGES_AT_ONCE
    with open_line(moon) as line:
        for number in range(sent):
            line.send(f'42{number}["command",{{"name":"villagers"}}]')
        assert other.perform(other.actions[0], STOP)["success"]
        answers = []
        while isinstance(answer := read(line, "43", '42["goodbye"'), dict):
            answers.append(answer["message"])
    assert answers[0] == "" and "Slow down" in answers[-1] and len(answers) < sent
    assert "Too many" in answer and moon.health()["players"] == 1


def test_a_guest_whose_uses_are_slow_gets_only_its_share_of_the_time(tmp_path):
    files = shutil.copytree(MOONBASE.parent, tmp_path / "files")
    zap = files / "tools" / "zap.py"
    zap.write_text(
        zap.read_text("utf-8").replace('    return "Bzzt."', "    while True:\n        pass"), "utf-8"
    )
    with hosting(tmp_path / "moon", prompt=files / MOONBASE.name) as moon:
        hog, other, answers = moon.join(), moon.join(), []
        action = {"artifactId": hog.action(toolName="zap")["artifactId"], "args": {"other": hog.soul}}
        for _ in range(30):
            hog.client.emit("performAction", action, callback=answers.append)
        until(lambda: answers)
        assert all(other.perform(other.actions[0], STOP)["success"] for _ in range(30))
        assert "out of time" in answers[0]["message"] and len(answers) < 15  # not turn and turn about


def test_a_guest_who_reads_nothing_is_dropped(moon, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 10_000)
    monkeypatch.setattr("game.server.server.villagers", lambda world: "x" * 1_000_000)
    with open_line(moon) as line, pytest.raises(OSError):
        began = time.monotonic()
        while time.monotonic() < began + limits.PING_PATIENCE:
            line.send('421["command",{"name":"villagers"}]')
            time.sleep(0.02)
    assert moon.health()["players"] == 0


def test_a_connection_that_never_joins_is_closed_and_can_do_nothing(moon, monkeypatch):
    monkeypatch.setattr(limits, "LOITERING", 0.2)
    with open_line(moon, join=False) as idle, open_line(moon, join=False) as eager:
        eager.send('421["command",{"name":"villagers"}]')
        assert idle.recv() == eager.recv() == "1"  # Engine.IO's close


def test_a_full_world_says_so_but_lets_its_host_and_a_returning_guest_in(moon, monkeypatch):
    monkeypatch.setattr(limits, "MOST_GUESTS", 1)
    first, client, refusals = moon.join(), socketio.Client(reconnection=False), []
    client.on("connect_error", refusals.append)
    with pytest.raises(socketio.exceptions.ConnectionError):
        client.connect(moon.url, transports=["websocket"])
    assert refusals[0]["message"].startswith("This world is full.")
    assert moon.join(first.token).soul == first.soul != moon.join(moon.host_token).soul


def test_a_page_cannot_even_open_a_session_with_an_image_or_a_script(moon):
    asked = urllib.request.Request(
        f"{moon.url}/socket.io/?EIO=4&transport=polling", headers={"Sec-Fetch-Site": "cross-site"}
    )
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(asked)


def test_a_guest_can_play_by_polling_alone(moon):
    client, lists = socketio.Client(reconnection=False), []
    client.on("availableActions", lists.append)
    client.connect(moon.url, transports=["polling"])
    try:
        action = {"artifactId": until(lambda: lists)[0][0]["artifactId"], "args": {"heading": [1, 0]}}
        assert client.call("performAction", action)["motion"]
    finally:
        client.eio.disconnect(abort=True)  # or it waits for its last poll to end


@pytest.mark.parametrize(("live", "allowed"), [(True, 12), (False, 4)])
def test_polling_counts_against_an_address_whether_or_not_its_session_exists(
    tmp_path, monkeypatch, live, allowed
):
    def post():
        try:
            return urllib.request.urlopen(f"{url}&sid={sid if live else 'made-up'}", b"3").status
        except urllib.error.HTTPError as error:
            return error.code

    monkeypatch.setattr(limits, "is_this_machine", lambda address: False)
    for kind, at_once in (("POLLS", 12), ("REQUESTS", 5)):
        monkeypatch.setattr(limits, f"{kind}_A_SECOND", 0.001)
        monkeypatch.setattr(limits, f"{kind}_AT_ONCE", at_once)
    with hosting(tmp_path, prompt=MOONBASE) as moon:
        url = f"{moon.url}/socket.io/?EIO=4&transport=polling"
        sid = json.loads(urllib.request.urlopen(url).read()[1:])["sid"]
        assert [post() == 429 for _ in range(20)] == [False] * allowed + [True] * (20 - allowed)
