"""A kiosk, by taps alone, against the real launcher, server and shipped world."""

import errno

import pygame
import pytest

from game.client.kiosk import countdown
from game.client.kiosk.attract import Attract
from game.client.kiosk.lock import Lock
from game.client.scenes.play import Play
from game.client.scenes.title import Title
from game.client.settings import load_settings
from game.client.window import run
from game.host.launching.launcher import LocalLauncher
from game.host.options import Options
from game.host.parts import PARTS
from game.host.saves import backups
from game.protocol.wishing import Forging
from game.server import gate
from tests.client.player import ASSETS
from tests.playing import hosting, until

PIN = ("key/4", "key/7", "key/1", "key/1", "done")


def see(window, scene):
    window.until(lambda: isinstance(window.shell.scene, scene), 90)
    window.step()


def start(window, address=""):
    window.frames.lobby.start_as_kiosk(address)
    window.tap(*PIN, *PIN)
    see(window, Attract)
    return window


def visit(window):
    window.tap("play")
    assert "guise/type" not in window.zones
    name = window.sheet.guise.name
    window.tap("hat/1", "guise/done")
    see(window, Play)
    assert window.me.entity.name.startswith(name) and window.me.entity.look.hat == "wizard"
    return window.me.entity


def walk(window):
    x, y = window.me.tile
    window.tap(window.tile(x - 2, y + 2))
    window.until(lambda: window.me.tile != (x, y))


def folk(window):
    return {key: each.entity for key, each in window.visit.view.figures.items()}


def test_a_visitor_who_walks_away_is_counted_down_and_the_next_gets_a_fresh_soul(
    village, open_window, monkeypatch
):
    with hosting(village) as world:
        window = start(open_window(Options()), world.url.removeprefix("http://"))
        assert window.play.spotlight.soul in folk(window) and window.visit.view.me is None
        first = visit(window)
        window.tap("wish")
        window.locate("composer/surprise")
        assert "composer/type" not in window.zones
        window.tap("close")
        walk(window)
        kiosk = window.frames.lobby.kiosk
        kiosk.touched -= 61
        window.tap("stay")
        assert window.sheet is None and isinstance(window.play, Play)

        monkeypatch.setattr(countdown, "SECONDS", 0.2)
        kiosk.touched -= 61
        see(window, Attract)
        window.shell.settings.lessons.append("walk")
        second = visit(window)
        assert second.id != first.id and "walk" not in window.shell.settings.lessons
        assert not folk(window)[first.id].player

        window.tap("menu", "option/Operator", *PIN)
        assert "option/Enter the kiosk code" in window.zones
        assert "option/Restore the clean world" not in window.zones
        assert "no visitor" in world.join().command("spotlight")["message"]


def test_a_visitor_who_has_waited_long_for_a_wish_is_given_time_to_read_its_card(village, open_window):
    window = start(open_window(Options(village, model="none", port=0)))
    visit(window)
    kiosk = window.frames.lobby.kiosk
    window.visit.forging = Forging("a wand", "writing")
    kiosk.touched -= 100
    window.step(2)
    window.visit.forging = Forging("a wand", "granted")
    window.step(2)
    assert not isinstance(window.sheet, countdown.Countdown)
    kiosk.touched -= 61
    window.step(2)
    assert isinstance(window.sheet, countdown.Countdown)


def test_only_the_pin_leads_out_to_the_hosts_powers_or_to_a_clean_world(village, open_window, tmp_path):
    window = open_window(Options(village, model="none", port=0))
    window.tap("option/Settings", "setting/kiosk", "option/Choose a PIN, and start", *PIN, *PIN)
    see(window, Attract)
    assert load_settings(tmp_path / "settings.json").kiosk
    first = visit(window)
    walk(window)
    window.post(pygame.QUIT)
    window.key("f11")
    assert window.shell.running and window.shell.full_screen and not window.visit.host

    window.tap("menu")
    assert not {"option/Quit", "option/Settings", "option/Leave this world"} & set(window.zones)
    window.tap("option/Operator", "key/4", "key/7", "key/1", "key/2", "done")
    assert window.sheet.note == "That is not the PIN."
    window.until(window.shell.launcher.clean_since)
    window.tap(*PIN, "option/Restore the clean world", "option/Restore it")
    see(window, Attract)

    window.tap("operator", *PIN, "option/Go in as the host")
    see(window, Play)
    everyone = []
    window.visit.fetch("folk", list[dict], everyone.extend)
    window.until(lambda: everyone)
    assert (first.id, first.name) not in [(each["id"], each["name"]) for each in everyone]
    window.frames.lobby.kiosk.touched -= 46  # the operator has walked away
    see(window, Attract)
    assert not window.visit.host
    window.tap("operator", *PIN, "option/Leave the kiosk")
    assert isinstance(window.play, Title) and not load_settings(tmp_path / "settings.json").kiosk


def test_a_world_that_breaks_down_is_opened_again_for_the_same_visitor(village, open_window, monkeypatch):
    faults = []

    def break_down():
        if faults:
            raise faults.pop()

    monkeypatch.setattr("game.host.hosting.PARTS", [*PARTS, lambda v: v.each_tick.append(break_down)])
    window = start(open_window(Options(village, model="none", port=0)))
    soul, before = visit(window).id, window.play
    faults.append(RuntimeError("A gear has slipped."))
    window.until(lambda: isinstance(window.play, Play) and window.play is not before, 90)
    assert window.me.entity.id == soul


def test_a_kiosk_on_another_machine_needs_the_kiosk_code_once(village, open_window, monkeypatch):
    monkeypatch.setattr(gate, "is_this_machine", lambda address: False)  # so that loopback is asked too
    monkeypatch.setattr(gate, "_new_code", iter(["000111", "000120"]).__next__)
    with hosting(village) as world:
        window = open_window(Options())
        window.frames.lobby.start_as_kiosk(world.url)
        window.tap(*PIN, *PIN)
        window.until(lambda: "code" in window.frames.lobby.kiosk.trouble)
        assert window.sheet is None
        window.tap("operator", *PIN, "option/Enter the kiosk code", *(f"key/{digit}" for digit in world.code))
        window.until(lambda: "not this world's kiosk code" in window.frames.lobby.kiosk.trouble)
        window.tap("operator", *PIN, "option/Enter the kiosk code")
        window.tap(*(f"key/{digit}" for digit in "000120"))
        see(window, Attract)
        visit(window)


def test_a_damaged_world_goes_back_to_its_backup_unasked(village):
    launcher = LocalLauncher(Options(village, model="none", port=0))
    launcher.kiosk("")
    until(lambda: backups.listed(village))
    launcher.stop()
    (village / "world.sqlite").write_bytes(b"scrambled" * 1000)
    assert launcher.kiosk("").token != launcher.kiosk("", as_host=True).token
    launcher.stop()


def test_an_error_in_the_window_ends_in_the_attract_mode(village, tmp_path, monkeypatch):
    Lock(tmp_path / "kiosk-pin.json").choose("4711")
    drawn = []

    def draw(scene, canvas):
        drawn.append(scene)
        if len(drawn) == 1:
            raise RuntimeError("A slip of the brush.")
        scene._shell.quit()

    monkeypatch.setattr(Attract, "draw", draw)
    launcher = LocalLauncher(Options(village, model="none", port=0))
    run(launcher, assets=ASSETS, settings_file=tmp_path / "settings.json", kiosk=True)
    assert len(drawn) == 2 and drawn[0] is not drawn[1]


def test_with_no_pin_chosen_at_the_first_start_there_is_no_kiosk(visitor):
    visitor.frames.lobby.start_as_kiosk("")
    visitor.tap(*PIN, "key/9", *PIN)
    assert "not the same" in visitor.sheet.note
    visitor.tap("close")
    assert not visitor.shell.running and not visitor.shell.pin_file.exists()


@pytest.mark.parametrize(
    ("taps", "title"),
    [
        (("option/Restore the clean world", "option/Restore it"), "The world was not restored"),
        (("option/Keep this as the clean world", "option/Keep it"), "The clean world is as it was"),
    ],
)
def test_the_operator_is_told_if_the_clean_world_cannot_be_restored_or_replaced_and_it_is_not_lost(
    village, open_window, monkeypatch, taps, title
):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    window = start(open_window(Options(village, model="none", port=0)))
    window.until(window.shell.launcher.clean_since)
    before = backups.kept(village, "clean").read_bytes()
    monkeypatch.setattr(backups, "replacing", full)
    window.tap("operator", *PIN, *taps)
    see(window, Attract)
    assert backups.kept(village, "clean").read_bytes() == before
    assert window.sheet.title == title and "No space" in window.sheet.note


def test_one_who_plays_on_where_the_operator_left_off_does_not_stay_the_host(village, open_window):
    window = start(open_window(Options(village, model="none", port=0)))
    window.tap("operator", *PIN, "option/Go in as the host")
    see(window, Play)
    assert "badge/host" in window.zones
    window.frames.lobby.kiosk.unlocked_at -= 301
    window.until(lambda: not isinstance(window.play, Play))
    see(window, Attract)
    assert not window.visit.host
