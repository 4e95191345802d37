"""A token goes to the world that gave it, wherever that is by now, and to no other."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from game.client.launcher import LaunchError
from game.host import paths
from game.host.launching.joining import Seats, host_token_file
from game.protocol import VERSION
from tests.playing import MOONBASE, hosting


@pytest.fixture
def seats():
    seats = Seats()
    yield seats
    seats.leave()


def play(seats, hosted):
    ticket = seats.join(hosted.url)
    guest = hosted.join(ticket.token)
    ticket.remember(guest.token)
    return guest.soul, ticket


@contextmanager
def answering(answer):
    """Something on loopback that is given each greeting, and answers as it likes."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = answer(self.rfile.read(int(self.headers["Content-Length"])))
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_a_seat_follows_its_world_to_a_new_address_and_another_world_at_the_old_one_gets_no_token(
    tmp_path, seats
):
    with hosting(tmp_path / "moon", prompt=MOONBASE) as moon:
        soul, first = play(seats, moon)
    with hosting(tmp_path / "mars", prompt=MOONBASE, port=moon.port) as mars:
        assert first.renew(first.url) is None
        assert play(seats, mars)[1].token == ""
        with hosting(tmp_path / "moon") as moved:
            again, ticket = play(seats, moved)
            assert again == soul and ticket.token == moon.guests[0].token


def test_each_window_has_a_soul_of_its_own_and_only_the_first_is_the_host(tmp_path, seats):
    with hosting(tmp_path, prompt=MOONBASE) as moon:
        paths.write_private(host_token_file(moon.port), moon.host_token)
        windows = [Seats(), Seats(), Seats()]
        assert windows[0].join(moon.url, kiosk=True).token == ""
        assert seats.join(moon.url).token == moon.host_token
        assert len({play(window, moon)[0] for window in windows}) == 3
        assert not any(guest.heard["welcome"][0]["host"] for guest in moon.guests)


def test_a_seat_that_is_named_for_an_address_still_holds_its_soul(tmp_path, seats):
    with hosting(tmp_path, prompt=MOONBASE) as moon:
        guest = moon.join()
        paths.write_private(host_token_file(moon.port), moon.host_token)
        paths.write_private(
            paths.state("seats") / f"{quote('http://localhost:3001', safe='')}-1", guest.token
        )
        assert play(seats, moon)[0] == guest.soul


def test_an_impostor_gets_no_token_even_by_passing_the_greeting_on(tmp_path, seats):
    with hosting(tmp_path, prompt=MOONBASE) as moon:
        play(seats, moon)
        token, heard = moon.guests[0].token, []

        def echo(greeting):
            heard.append(greeting.decode())
            return json.dumps({"version": VERSION, "proofs": json.loads(greeting)["marks"]}).encode()

        with answering(echo) as address:
            assert seats.join(address).token == "" and token not in heard[0]
        with answering(lambda greeting: urlopen(f"{moon.url}/hello", greeting).read()) as address:
            seats._lookout.heard_of.add(address)  # as if it had announced itself
            with pytest.raises(LaunchError, match="stands in front"):
                seats.join(address)


def test_a_guest_who_was_removed_while_cut_off_is_told(tmp_path, seats):
    with hosting(tmp_path, prompt=MOONBASE) as moon:
        soul, ticket = play(seats, moon)
        moon.join(moon.host_token).command("removeGuest", soul=soul)
        with pytest.raises(LaunchError, match="no longer knows you"):
            ticket.renew(ticket.url)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (b'{"version": 99}', "Update your copy"),
        (b'{"version": 1}', "Update its host's copy"),
        (b"<html>", "not Wishforge"),
        (b'{"a":' * 9000, "not Wishforge"),
    ],
    ids=["newer", "older", "page", "deep"],
)
def test_what_is_not_a_world_of_this_version_is_said_to_be(seats, answer, told):
    with answering(lambda greeting: answer) as address, pytest.raises(LaunchError, match=told):
        seats.join(address)
