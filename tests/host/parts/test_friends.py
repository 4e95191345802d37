import socket

import pytest

from game.host.errors import HostError
from game.host.lan import network
from game.host.lan.lookout import Lookout
from tests.playing import MOONBASE, hosting, until, wishforge


def test_only_the_host_opens_closes_removes_or_is_told_the_code(moon):
    guest, host = moon.join(), moon.join(moon.host_token)
    for name in ("openToFriends", "closeToFriends", "removeGuest"):
        assert guest.command(name, soul=host.soul)["message"] == "Only the host can do that."
    [invitation] = until(lambda: host.feed("invitation"))
    assert not invitation["open"] and [each["soul"] for each in invitation["visitors"]] == [guest.soul]
    assert not guest.feed("invitation")
    assert not host.command("removeGuest", soul=host.soul)["success"]


def test_a_removed_guest_is_told_and_its_token_is_worth_nothing_even_after_a_restart(tmp_path):
    with hosting(tmp_path, prompt=MOONBASE) as moon:
        guest, absent, host = moon.join(), moon.join(), moon.join(moon.host_token)
        absent.client.disconnect()
        assert all(host.command("removeGuest", soul=each.soul)["success"] for each in (guest, absent))
        assert "removed you" in until(lambda: guest.heard["goodbye"])[0]
    with hosting(tmp_path) as moon:
        assert all(moon.join(each.token).soul != each.soul for each in (guest, absent))


def test_a_removed_guests_soul_is_no_longer_shown_as_a_player(moon):
    guest, host = moon.join(), moon.join(moon.host_token)
    assert host.entities[guest.soul]["player"]
    host.command("removeGuest", soul=guest.soul)
    until(lambda: not host.entities[guest.soul].get("player"))
    latecomer = moon.join()
    assert not latecomer.entities[guest.soul].get("player") and latecomer.entities[host.soul]["player"]


def test_where_far_players_are_is_sent_only_to_one_who_asks(moon):
    asker, rover = moon.join(), moon.join()
    asker.client.emit("followFriends")
    rover.perform(rover.action(toolName="warp"), {"to": [300, 0]})
    until(lambda: any(each["at"] == [300, 0] for told in asker.feed("players") for each in told))
    assert not rover.feed("players")


def test_a_user_who_rules_out_the_network_is_obeyed(moon, tmp_path):
    assert network.is_forbidden()
    assert moon.join(moon.host_token).command("openToFriends")["message"] == network.FORBIDDEN
    done = wishforge("serve", "--lan", "--port", 0, "--world", tmp_path / "other", check=False)
    assert (done.returncode, done.stderr.strip()) == (1, network.FORBIDDEN)


def test_a_world_on_this_machine_is_listed_while_it_is_hosted(tmp_path):
    lookout = Lookout()
    with hosting(tmp_path / "Moon", prompt=MOONBASE) as moon:
        moon.join()
        [world] = until(lookout.nearby)
        assert (world.name, world.address, world.players) == ("Moon", f"127.0.0.1:{moon.port}", 1)
        host = moon.join(moon.host_token)
        until(lambda: lookout.nearby()[0].host == host.entities[host.soul]["name"])
    until(lambda: not lookout.nearby())


def test_a_busy_port_is_named_with_the_way_out(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(HostError, match=f"Port {port} .*another program is using it.*--port"):
            hosting(tmp_path, prompt=MOONBASE, port=port).__enter__()


def test_health_gives_players_tick_time_and_the_models_state(moon):
    moon.join()
    health = until(lambda: (told := moon.health())["model"] == "absent" and told["tickMs"] > 0 and told)
    assert health["players"] == 1 and health["saving"] is True
