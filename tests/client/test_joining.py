"""Coming into worlds on the real server that do not let a window straight in."""

import shutil
import socket

from game.client.scenes.play import Play
from game.client.sheets.keypad import Keypad
from game.host import paths
from game.host.options import Options
from game.protocol.friends import Invitation
from game.server import gate
from tests.playing import MOONBASE, Guest, hosting


def test_a_world_that_wants_its_code_is_joined_by_typing_it(tmp_path, open_window, monkeypatch):
    monkeypatch.setattr(gate, "is_this_machine", lambda address: False)  # so that loopback is asked too
    monkeypatch.setattr(gate.secrets, "randbelow", lambda limit: 120)
    with hosting(tmp_path / "moon", prompt=MOONBASE) as moon:
        player = open_window(Options())

        def join():
            return player.shell.launcher.join(moon.url)

        player.frames.enter(join)
        player.until(lambda: isinstance(player.sheet, Keypad))
        player.tap(*["key/7"] * 6)
        player.until(lambda: isinstance(player.sheet, Keypad))
        assert "not this world's code" in player.frames.trouble
        player.tap(*(f"key/{digit}" for digit in "000120"))
        player.until(lambda: isinstance(player.shell.scene, Play))
        soul = player.me.entity.id
        player.tap("menu", "option/Leave this world")
        assert player.enter(join).me.entity.id == soul  # with no code this time
        assert len(list(paths.state("seats").glob("*.lock"))) == 1


def test_a_world_that_was_not_open_yet_is_tried_again_with_one_tap(tmp_path, open_window):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    player = open_window(Options())
    player.frames.enter(lambda: player.shell.launcher.join(f"127.0.0.1:{port}"))
    player.locate("option/Try again")
    with hosting(tmp_path / "moon", prompt=MOONBASE, port=port) as moon:
        player.tap("option/Try again")
        player.until(lambda: isinstance(player.shell.scene, Play), 60)
        moon.join(moon.host_token).command("removeGuest", soul=player.me.entity.id)
        player.until(lambda: player.frames.trouble)
        assert player.sheet.title == "You are out of the world"


def test_a_host_is_warned_before_closing_the_world_on_a_friend(tmp_path, open_window):
    host = open_window(Options(tmp_path / "moon", MOONBASE, model="none", port=0))
    ticket = host.shell.launcher.host(None)
    host.enter(lambda: ticket)
    friend = Guest(ticket.url)
    host.until(lambda: (told := host.visit.latest("invitation", Invitation)) and told.visitors)
    host.tap("menu", "option/Quit")
    assert host.shell.running and "still playing" in host.sheet.title
    host.tap("option/Close the world")
    assert not host.shell.running
    friend.client.disconnect()


def test_a_world_that_places_no_soul_says_so(tmp_path, open_window, monkeypatch):
    monkeypatch.setattr("game.client.scenes.entering.PLACING_SECONDS", 0.1)
    files = shutil.copytree(MOONBASE.parent, tmp_path / "files")
    law = files / "tools" / "land.py"
    law.write_text(law.read_text("utf-8").replace("    world.move(target, 4, 4)\n", ""), "utf-8")
    player = open_window(Options(tmp_path / "moon", files / MOONBASE.name, model="none", port=0))
    player.frames.enter(lambda: player.shell.launcher.host(None))
    player.until(lambda: player.sheet)
    assert "needs a join law" in player.sheet.note
