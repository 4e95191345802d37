"""Processes that a hosted world leans on are killed during play."""

import os
import signal
import subprocess
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from game.host.options import Options
from game.host.realm import Realm
from tests.killing import equipped_world, free_port, generous_master, wish
from tests.master.scripted_master import MODEL
from tests.playing import hosting, until
from tests.saved_worlds import guest_of
from tests.ttc_lib.retrieval.test_search import Thesaurus

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds its own children in /proc")


def workers():
    """The sandbox workers that this process has started."""
    found = set()
    for task in Path("/proc/self/task").iterdir():
        with suppress(OSError):
            children = (task / "children").read_text().split()
            found |= {
                int(pid) for pid in children if Path(f"/proc/{pid}/comm").read_text().startswith("monty")
            }
    return found


def kill(pids):
    assert pids
    for pid in pids:
        os.kill(pid, signal.SIGKILL)


def test_with_every_sandbox_worker_killed_no_action_and_no_wish_fails(tmp_path):
    folder, of_other_tests = equipped_world(tmp_path), workers()
    with generous_master(), hosting(folder, MODEL) as hosted:
        guest = hosted.join(guest_of(folder)["token"])
        for turn in range(1, 3):
            kill(workers() - of_other_tests)
            assert guest.perform(guest.action(name="Bead"))["message"] == str(turn)
            wish(guest, text := f"a stone that pays me, number {turn}")
            offer = guest.action(slot="offer", description=text)
            assert guest.perform(offer, {"choice": "take it"})["success"]


def test_a_use_whose_worker_is_killed_midway_changes_nothing_and_the_next_one_works(yard, monkeypatch):
    artifact = yard.artifact("user['gold'] += 1\nworld.time()\nworld.nearby(user)\nuser['hp'] += 1")
    before, look = yard.world.digest(), yard.world.around

    def killing(*where):
        assert yard[yard.ann].stats["gold"] == 11
        kill(workers())
        return look(*where)

    with monkeypatch.context() as patch:
        patch.setattr(yard.world, "around", killing)
        assert "sandbox stopped" in yard.engine.use(yard.ann, artifact, {}).message
    assert yard.world.digest() == before
    assert yard.engine.use(yard.ann, artifact, {}).success


class Chroma:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        where = ["--path", self.folder, "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("chroma"), "run", *where], stdout=subprocess.DEVNULL
        )
        until(self._answers, 60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        with suppress(OSError), urllib.request.urlopen(f"{self.url}/api/v2/heartbeat"):
            return True


@pytest.mark.slow
def test_wishes_are_granted_while_the_chroma_server_is_dead_and_it_is_used_again_when_back(
    tmp_path, monkeypatch
):
    folder, chroma = equipped_world(tmp_path), Chroma(tmp_path / "chroma")
    monkeypatch.setenv("CHROMA_URL", chroma.url)
    monkeypatch.setattr("ttc_lib.finder.open_embedder", lambda *_: Thesaurus())
    chroma.start()
    try:
        with generous_master(), Realm(Options(folder, model=MODEL)) as realm:

            def how_it_was_found(text):
                answers = []
                realm.master.wishes.on_answer.append(lambda request, answer: answers.append(answer))
                realm.master.wishes.ask(guest_of(folder)["soul"], text)
                until(lambda: realm.master.step() or not realm.world.requests, 90)
                assert not isinstance(answers[0], str), answers[0]
                assert realm.tools.search(text, 1, ["wished"])
                return realm.tools.retrieval

            assert how_it_was_found("a stone that pays me").startswith("meaning")
            chroma.kill()
            assert how_it_was_found("a pebble that earns gold").startswith("keywords only")
            chroma.folder = tmp_path / "emptied"
            chroma.start()
            until(lambda: realm.tools.search("gold") and realm.tools.retrieval.startswith("meaning"))
            assert how_it_was_found("a rock that brings coins").startswith("meaning")
            realm.tools.add_tool("def forecast() -> int:\n    return 1", "rain")
            assert realm.tools.search("umbrella", 1)[0].name == "forecast"
    finally:
        chroma.kill()
