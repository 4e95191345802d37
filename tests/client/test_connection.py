import asyncio
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from game.client.launcher import Ticket
from game.client.scenes.title import Title
from game.host.options import Options
from game.protocol import VERSION, Welcome
from tests.playing import MOONBASE, hosting


@pytest.mark.parametrize(("host", "token"), [(False, "resume"), (True, "first")])
def test_a_dropped_link_comes_back_with_the_right_token(world, visitor, host, token):
    world.welcome = Welcome(VERSION, host)
    visitor.enter()
    world.hang_up()
    visitor.until(lambda: len(world.auths) == 2 and visitor.visit.online)
    assert world.auths == [{"token": "first"}, {"token": token}]
    assert set(world.remembered) == {"resume"}


def test_a_goodbye_is_shown_and_not_followed_by_a_reconnect(world, player):
    world.emit("goodbye", "Your soul went to another window.")
    player.until(lambda: isinstance(player.shell.scene, Title))
    player.wait(0.4)
    assert player.sheet.note == "Your soul went to another window."
    assert len(world.auths) == 1
    assert world.launches[-1] == ("stop",)


@pytest.mark.parametrize(
    ("setting", "value", "shown"),
    [
        ("refusal", "This world is full.", "This world is full."),
        ("welcome", Welcome(VERSION + 1, False), "another version"),
        ("failure", "The disk is full.", "The disk is full."),
    ],
)
def test_a_world_that_cannot_be_entered_says_why(world, visitor, setting, value, shown):
    setattr(world, setting, value)
    visitor.tap("option/Continue")
    visitor.until(lambda: visitor.sheet)
    assert shown in visitor.sheet.note


def test_a_malformed_message_is_ignored(world, player):
    world.emit("gameStateUpdate", {"time": "noon"})
    world.emit("availableActions", [{"name": 3}])
    world.feed("master", {"state": "dancing"})
    world.change([["ada", 3, 0, world.now(), 0]])
    player.until(lambda: player.me.tile == (3, 0))
    assert "use/hum" in player.zones


def test_a_guest_waits_for_a_host_who_has_quit_and_goes_back_in(tmp_path, open_window):
    player = open_window(Options())
    with hosting(tmp_path / "moon", prompt=MOONBASE) as moon:
        soul = player.enter(lambda: player.shell.launcher.join(moon.url)).me.entity.id
    player.until(lambda: "closed this world" in player.visit.trouble and not player.visit.online)
    with hosting(tmp_path / "moon", port=moon.port):
        player.until(lambda: player.visit.online)
        assert player.me.entity.id == soul


@pytest.mark.parametrize("reopened", [False, True])
def test_an_unanswered_action_is_sent_again_unless_the_world_has_forgotten_its_ids(world, player, reopened):
    ids, results = [], []

    async def perform(_sid, data):
        ids.append(data["id"])
        await asyncio.sleep(60 * (len(ids) == 1))
        return {"success": True, "message": "", "motion": None}

    world._server.on("performAction", perform)
    player.visit.perform(player.visit.action("hum"), {}, results.append)
    player.until(lambda: ids)
    world.welcome = Welcome(VERSION, False, "another run" if reopened else "")
    world.hang_up()
    player.until(lambda: results)
    assert [result.success for result in results] == [not reopened]
    assert ids == ids[:1] * (1 if reopened else 2)


def test_a_redirect_is_not_followed(world, visitor):
    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(f"HTTP/1.0 302 Found\r\nLocation: {world.url}{self.path}\r\n\r\n".encode())

    with HTTPServer(("127.0.0.1", 0), Redirect) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        visitor.frames.enter(lambda: Ticket(f"http://127.0.0.1:{server.server_port}", "secret", print))
        visitor.until(lambda: visitor.frames.trouble)
    assert world.auths == []
