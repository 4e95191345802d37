"""What one guest asks for, however slow or faulty, is paid for by that guest alone."""

import json
import threading
import time
from contextlib import closing, suppress
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
import socketio
import websocket

from game.engine import controls
from game.engine.engine import Engine
from game.master.codex import Codex
from game.server import limits
from game.server.guests import Guest
from tests.playing import MOONBASE, hosting, until
from tests.server.test_limits import STOP, open_line, read


def test_an_outsize_argument_is_refused_before_its_schema_is_read(moon, monkeypatch):
    guest, checked = moon.join(), []
    monkeypatch.setattr(controls, "_problem", lambda schema, value: checked.append(value))
    assert guest.perform(guest.actions[0], {"heading": [1] * 15_000})["message"] == "heading is too large."
    assert not checked


@pytest.mark.parametrize("step", ["foresee", "use"])
def test_an_action_that_breaks_down_costs_the_rest_of_a_crowd_nothing(moon, monkeypatch, step):
    guests, answers, sound = [moon.join() for _ in range(3)], {}, getattr(Engine, step)

    def faulty(engine, first, *given, **named):
        if step == "foresee" or first == guests[0].soul:
            raise RecursionError
        return sound(engine, first, *given, **named)

    monkeypatch.setattr(Engine, step, faulty)
    monkeypatch.setattr(limits, "CROWD", 1)
    monkeypatch.setattr(limits, "GATHERING", 0.2)
    for guest in guests:
        action = {"artifactId": guest.actions[0]["artifactId"], "args": STOP}
        guest.client.emit("performAction", action, callback=lambda told, by=guest: answers.update({by: told}))
    until(lambda: len(answers) == 3, 5)
    assert [answers[guest]["success"] for guest in guests] == [step == "foresee", True, True]


def test_a_guest_plays_on_while_a_command_of_its_own_is_slow(moon, monkeypatch):
    guest, release, answers, listing = moon.join(), threading.Event(), [], Codex.listing
    monkeypatch.setattr(Codex, "listing", lambda *given: release.wait(5) and listing(*given))
    for name in ("codex", "tool"):
        guest.client.emit("command", {"name": name, "args": {}}, callback=answers.append)
    assert guest.perform(guest.actions[0], STOP)["success"] and not answers
    release.set()
    until(lambda: len(answers) == 2)
    assert [answer["success"] for answer in answers] == [True, False]


def test_another_machine_that_joins_over_and_over_has_to_wait(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "ARRIVALS_AT_ONCE", 2)
    monkeypatch.setattr(limits, "ARRIVALS_A_SECOND", 4)
    monkeypatch.setattr("game.server.gate.is_this_machine", lambda address: False)
    with hosting(tmp_path / "mars", prompt=MOONBASE) as mars, open_line(mars, join=False) as line:
        auth, began = {"code": mars.code}, time.monotonic()
        for _ in range(6):
            line.send(f"40{json.dumps(auth)}")
            auth = {"token": read(line, '42["resumeToken"')}
            line.send("41")
        assert time.monotonic() - began >= 1


def test_a_view_that_a_guest_has_moved_by_command_is_charged_to_it(moon, monkeypatch):
    kiosk, views, charges = socketio.Client(reconnection=False), [], []
    kiosk.on("gameStateUpdate", views.append)
    kiosk.connect(moon.url, auth={"arrival": {"kiosk": True}}, transports=["websocket"], wait_timeout=20)
    try:
        kiosk.call("requestState")
        until(lambda: views)
        monkeypatch.setattr(Guest, "charge", lambda guest, seconds: charges.append(seconds))
        assert kiosk.call("command", {"name": "spotlight"})["success"]
        until(lambda: len(charges) > 1, 5)
    finally:
        kiosk.disconnect()


def test_a_guest_who_stops_half_way_to_a_websocket_and_reads_nothing_is_dropped(moon, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_PACKETS", 20)
    url = f"{moon.url}/socket.io/?EIO=4&transport=polling"
    with urlopen(url) as opening:
        sid = json.loads(opening.read()[1:])["sid"]
    urlopen(f"{url}&sid={sid}", b"40").close()
    until(lambda: moon.health()["players"] == 1)
    upgrade = f"ws://127.0.0.1:{moon.port}/socket.io/?EIO=4&transport=websocket&sid={sid}"
    with closing(websocket.create_connection(upgrade, 20)):
        for _ in range(2):
            with suppress(HTTPError):
                urlopen(f"{url}&sid={sid}", "\x1e".join(['42["dance"]'] * 12).encode()).close()
        until(lambda: moon.health()["players"] == 0, 3)


def test_long_messages_are_read_slowly_even_if_they_are_no_events(moon):
    unasked_for = f"431{json.dumps(['x' * 60_000])}"
    with open_line(moon) as line:
        began = time.monotonic()
        for _ in range(4):
            line.send(unasked_for)
        line.send('421["command",{"name":"villagers"}]')
        assert read(line, "431")["success"]
        assert time.monotonic() - began >= 4 * 60_000 / limits.BYTES_A_SECOND
