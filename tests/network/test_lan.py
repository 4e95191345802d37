"""Real windows and a real server, on two machines."""

import re
import time

import pytest

pytestmark = pytest.mark.slow

INVITATION = "player.visit.latest('invitation', Invitation)"
LISTED = "[zone for zone in player.zones if zone.startswith('world/')]"
ZAP = (
    "player.visit.perform(player.visit.actions[1], {'other': player.visit.view.soul_id},"
    " lambda result, began=time.monotonic(): results.append([result.success, time.monotonic() - began]))"
)
CHARGE = "player.me.number('charge')"


def pick(window, address):
    window.tap(window.until(f"'world/{address}' in player.zones and 'world/{address}'"))
    if "guise/done" in window("player.step(2) or player.zones"):
        window.tap("guise/done")


def tap_code(window, code):
    window.tap(*(f"key/{digit}" for digit in code))


def code_in(printed):
    return re.search(r"code (\d{6})", printed)[1]


def test_a_world_is_unseen_until_opened_and_is_then_found_joined_and_barred_again(lan):
    host, guest = lan.host.window(), lan.guest.window()
    host("player.enter() and None")
    guest("player.frames.enter(lambda: player.shell.launcher.join('10.77.0.1'))")
    assert "No world answered" in guest.until("player.frames.trouble")
    guest.tap("option/OK")
    guest.tap("option/Join a world")
    time.sleep(2.5)
    assert guest(LISTED) == []

    host.tap("menu", "option/Open to friends")
    code = host.until(f"{INVITATION}.code")
    assert host(f"{INVITATION}.addresses") == ["10.77.0.1:3001"]
    assert "firewall" in host(f"{INVITATION}.hint")
    assert guest.until(LISTED) == ["world/10.77.0.1:3001"]
    assert guest("player.shell.launcher.discover()[0].name") == "Moon"
    pick(guest, "10.77.0.1:3001")
    tap_code(guest, f"{(int(code) + 1) % 10**6:06}")
    guest.until("'not this world' in getattr(player.sheet, 'note', '')")
    tap_code(guest, code)
    soul = guest.until_playing()
    assert guest("player.visit.host") is False
    host.until(f"{soul!r} in player.visit.view.figures and not {INVITATION}.hint")

    host.tap("option/Add a kiosk")
    assert host("player.sheet.title").replace(" ", "").endswith(host(f"{INVITATION}.kiosk_code"))
    host.tap("option/OK", "option/Close to friends")
    guest.until("not player.visit.online and 'closed this world' in player.visit.trouble")
    host.tap("option/Open to friends")
    assert guest.until_playing() == soul

    host.tap(f"remove/{soul}", "option/Remove")
    guest.until("'removed you' in player.frames.trouble")
    host.until(f"{INVITATION}.code != {code!r}")
    guest("player.frames.enter(lambda: player.shell.launcher.join('10.77.0.1'))")
    guest.until("'key/1' in player.zones")


def test_a_slow_link_and_a_cut_one_lose_no_action_and_double_none(lan):
    guest = lan.guest.window()
    lan.set(delay=0.1)
    _, printed = lan.host.serve("--lan")
    assert "10.77.0.1:3001" in printed
    guest("player.frames.enter(lambda: player.shell.launcher.join('10.77.0.1'))")
    tap_code(guest, code_in(printed))
    soul, first = guest.until_playing(), guest(CHARGE)
    guest(ZAP)
    [(success, seconds)] = guest.until("results")
    assert success and seconds >= 0.2
    gain = guest.until(f"{CHARGE} - {first}")

    # First the action arrives and its result is lost; then the action itself is lost.
    for done, guest_is_heard in ((2, True), (3, False)):
        lan.set(0.1, host_is_heard=False, guest_is_heard=guest_is_heard)
        guest(ZAP)
        guest.until("not player.visit.online", seconds=15)
        lan.set(0.1)
        guest.until("player.visit.online", seconds=15)
        guest.until(f"len(results) == {done} and {CHARGE} >= {first + done * gain}")
        assert guest("results[-1][0]") and guest("player.visit.view.soul_id") == soul
        assert guest(f"player.wait(0.4) or {CHARGE}") == first + done * gain


def test_a_guest_finds_its_soul_again_at_the_hosts_new_address_with_no_code(lan):
    guest = lan.guest.window()
    server, printed = lan.host.serve("--lan")
    guest.tap("option/Join a world")
    pick(guest, "10.77.0.1:3001")
    tap_code(guest, code_in(printed))
    soul = guest.until_playing()

    server.terminate()
    guest.until("not player.visit.online and 'closed this world' in player.visit.trouble")
    assert server.wait(20) == 0
    lan.host.move_to("10.77.0.50")
    lan.host.serve("--lan", "--port", 4000)
    assert guest.until_playing() == soul

    guest.tap("menu", "option/Leave this world")
    lan.host.move_to("10.77.0.60")  # while it is being served
    later = lan.guest.window()
    later.tap("option/Join a world")
    pick(later, "10.77.0.60:4000")
    assert later.until_playing() == soul
