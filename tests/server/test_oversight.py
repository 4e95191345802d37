import time

import pytest

from tests.playing import until


def latest(guest):
    """A fresh view, for its time and pace."""
    seen = len(guest.heard["gameStateUpdate"])
    guest.client.emit("requestState")
    return until(lambda: [each for each in guest.heard["gameStateUpdate"][seen:] if each.get("full")])[0]


def test_an_overseer_sees_farther_than_a_soul_and_anywhere(moon):
    host, rover = moon.join(moon.host_token), moon.join()
    warp = rover.action(toolName="warp")
    rover.perform(warp, {"to": [300, 0]})
    assert host.command("watch", place="moon", at=[300 - 32, 0])["success"]
    until(lambda: set(host.entities) == {rover.soul})
    rover.perform(warp, {"to": [301, 2]})
    until(lambda: host.rows[rover.soul][1:3] == [301, 2])
    host.command("unwatch")
    until(lambda: host.soul in host.entities and rover.soul not in host.entities)


def test_the_gaze_goes_with_a_followed_soul(moon):
    host, rover = moon.join(moon.host_token), moon.join()
    host.command("watch", soul=rover.soul)
    rover.perform(rover.action(toolName="warp"), {"to": [-400, 90]})
    until(lambda: set(host.entities) == {rover.soul} and host.rows[rover.soul][1:3] == [-400, 90])


def test_a_gaze_or_a_pace_that_makes_no_sense_is_refused(moon):
    host = moon.join(moon.host_token)
    for args in (
        {},
        {"soul": "nobody"},
        {"soul": 3},
        {"place": "mars"},
        {"place": "moon", "at": [10**30, 0]},
    ):
        assert host.command("watch", **args)["success"] is False
    for pace in (-1, 1000, "3", None, True):
        assert "pace must be one of" in host.command("pace", pace=pace)["message"]
    assert host.soul in {entity["id"] for entity in latest(host)["entities"]}


def test_time_stops_and_hurries_for_a_host_who_is_alone(moon):
    host = moon.join(moon.host_token)
    host.command("pace", pace=0)
    stopped = latest(host)["time"]
    time.sleep(0.1)
    assert latest(host)["time"] == stopped
    host.command("pace", pace=8)
    began = time.monotonic()
    until(lambda: latest(host)["time"] > stopped + 3)
    assert time.monotonic() - began < 2


def test_time_keeps_its_pace_once_anyone_else_is_there(moon):
    host = moon.join(moon.host_token)
    host.command("pace", pace=0)
    until(lambda: host.heard["gameStateUpdate"][-1].get("pace") == 0)
    guest = moon.join()
    until(lambda: "pace" not in host.heard["gameStateUpdate"][-1])
    assert "anyone else" in host.command("pace", pace=8)["message"]
    now = latest(guest)["time"]
    until(lambda: latest(guest)["time"] > now)


@pytest.mark.parametrize(
    "leave", [lambda host: host.command("unwatch"), lambda host: host.client.disconnect()]
)
def test_a_pause_ends_with_the_overseeing(moon, leave):
    host = moon.join(moon.host_token)
    host.command("watch", place="moon")
    host.command("pace", pace=0)
    stopped = latest(host)["time"]
    leave(host)
    time.sleep(0.3)
    assert moon.join().heard["gameStateUpdate"][0]["time"] > stopped + 0.2


def test_a_guest_has_none_of_the_overseers_powers(moon):
    guest = moon.join()
    for name, args in {
        "watch": {"place": "moon", "at": [900, 0]},
        "unwatch": {},
        "pace": {"pace": 0},
        "places": {},
        "folk": {},
        "report": {"soul": guest.soul},
        "chronicle": {},
        "exportChronicle": {},
        "exportMemory": {"soul": guest.soul},
    }.items():
        refusal = {"success": False, "message": "Only the host can do that.", "motion": None}
        assert guest.command(name, **args) == refusal
    view = latest(guest)
    assert "pace" not in view and guest.soul in {entity["id"] for entity in view["entities"]}
