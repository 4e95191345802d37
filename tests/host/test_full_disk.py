"""A real disk that fills up under a hosted world: its save, its tools, its index and its log."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups, reserve
from tests.killing import equipped_world, free_port, generous_master, joined, wish
from tests.master.scripted_master import MODEL
from tests.playing import ROOT, until
from tests.saved_worlds import guest_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it mounts a tmpfs")]


class Disk:
    """40 MB, mounted where only the processes that are started on it can see it."""

    def __init__(self, mount):
        mount.mkdir()
        script = f"mount -t tmpfs -o size=40m none {shlex.quote(str(mount))} && echo && exec cat"
        self._holder = subprocess.Popen(
            ["unshare", "-rm", "sh", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        if not self._holder.stdout.readline():
            pytest.skip("this machine allows no mount namespace")
        self.mount, self.path = mount, Path(f"/proc/{self._holder.pid}/root{mount}")

    def fill(self):
        with suppress(OSError), (self.path / "filler").open("ab", buffering=0) as filler:
            while True:
                filler.write(bytes(1 << 16))

    def free(self):
        (self.path / "filler").unlink()

    def start(self, *arguments, errors=None):
        inside = ["nsenter", "-U", "-m", "--preserve-credentials", "-t", str(self._holder.pid)]
        command = [sys.executable, ROOT / "main.py", *arguments, "--world", self.mount / "world"]
        homes = {f"XDG_{kind}_HOME": str(self.mount / kind) for kind in ("STATE", "CACHE", "CONFIG")}
        with (self.path / "log").open("ab") as log:
            settings = os.environ | homes | {"HF_HUB_OFFLINE": "1"}
            return subprocess.Popen([*inside, *command], stdout=log, stderr=errors or log, env=settings)

    def close(self):
        self._holder.communicate()


@pytest.fixture
def disk(tmp_path):
    played, disk = equipped_world(tmp_path), Disk(tmp_path / "disk")
    shutil.copytree(played, disk.path / "world")
    disk.token = guest_of(played)["token"]
    yield disk
    disk.close()


@contextmanager
def served(disk):
    with generous_master():
        server = disk.start("serve", "--port", str(port := free_port()), "--model", MODEL)
        try:
            yield server, joined(port, disk.token)
        finally:
            server.kill()
            server.wait()


def pass_beads(guest, count=3):
    return [int(guest.perform(guest.action(name="Bead"))["message"]) for _ in range(count)][-1]


def paused(guest):
    return next((news.get("paused") for news in reversed(guest.feed("saving"))), None)


def found_on(disk, tmp_path):
    """The beads and the wishes of the world as it is on the disk."""
    copy = shutil.copytree(disk.path / "world", tmp_path / "copy")
    with Realm(Options(copy, model="none")) as realm:
        wished = {e.description for e in realm.world.entities.values() if e.binding and e.binding.proof}
        return realm.world.named("Jar")[0].stats["beads"], wished


def test_saving_pauses_with_a_warning_and_then_catches_up_with_all_of_the_play(disk, tmp_path):
    with served(disk) as (server, guest):
        disk.fill()
        wish(guest, "a stone for hard times")
        assert until(lambda: paused(guest)) == "the disk is full"
        until(lambda: pass_beads(guest) > 200)
        assert not {"granted", "refused"} & {news["stage"] for news in guest.feed("forge")}
        beads = pass_beads(guest)
        disk.free()
        until(lambda: not paused(guest))
        until(lambda: guest.feed("forge")[-1]["stage"] == "granted", 60)
        assert server.poll() is None
    saved, wished = found_on(disk, tmp_path)
    assert saved == beads and "a stone for hard times" in wished


def test_a_kill_while_it_is_full_loses_nothing_that_was_saved_and_damages_nothing(disk, tmp_path):
    with served(disk) as (_, guest):
        beads = pass_beads(guest)
        wish(guest, "a stone for good times")
        guest.action(slot="offer")
        disk.fill()
        until(lambda: pass_beads(guest) and paused(guest))
    disk.fill()
    before = backups.listed(disk.path / "world")
    with served(disk) as (_, guest):  # it opens, on the room that it held in reserve
        assert pass_beads(guest, 1) > beads
        disk.fill()
        until(lambda: pass_beads(guest) and paused(guest))
    assert backups.listed(disk.path / "world") == before
    disk.fill()
    with disk.start("simulate", "--minutes", "1", "--model", "none", errors=subprocess.PIPE) as again:
        said = again.stderr.read().decode()
    assert again.returncode == 1 and "disk" in said and "damaged" not in said and "Traceback" not in said, (
        said
    )
    saved, wished = found_on(disk, tmp_path)
    assert saved >= beads and "a stone for good times" in wished


def test_closing_while_it_is_full_gives_up_an_old_backup_for_the_play(disk, tmp_path):
    assert len(backups.listed(disk.path / "world")) == 2
    with served(disk) as (server, guest):
        reserve.give_up(disk.path / "world")
        disk.fill()
        until(lambda: pass_beads(guest) and paused(guest))
        beads = pass_beads(guest)
        server.terminate()
        server.wait(30)
    assert found_on(disk, tmp_path)[0] == beads
    assert backups.listed(disk.path / "world")
