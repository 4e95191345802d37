"""The build in dist/, on any system, with no display."""

import json
import re
import shutil
import sys

import pygame
import pytest
from PyInstaller.archive.readers import CArchiveReader

from shipping.licences import UNKNOWN
from tests.playing import Guest, until
from tests.shipping.conftest import LICENCES, PROGRAM, players, spare_port
from ttc_lib.models.weights import fetch_trainable

pytestmark = pytest.mark.slow


def is_a_world(picture):
    frame = pygame.image.load(picture)
    return len({tuple(frame.get_at((x, y))) for x in range(300, 900, 10) for y in range(150, 550, 10)}) > 200


def checks(printed):
    return {check["name"]: check for check in json.loads(printed)["checks"]}


@pytest.fixture(scope="module")
def small_model():
    files = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    return f"builtin:{fetch_trainable('HuggingFaceTB/SmolLM2-135M-Instruct', files, lambda *_: None)}"


def test_it_makes_a_world_and_shows_it(machine):
    machine.run("--screenshot", machine.home / "frame.png", "--port", 0)
    assert is_a_world(machine.home / "frame.png") and machine.log() == ""


def test_it_hosts_and_joins_and_finds_tools_by_meaning(machine):
    port = spare_port()
    host = machine.start("serve", "--port", port, "--model", "none")
    try:
        until(lambda: players(port) == 0, seconds=90)
        machine.run("--join", f"localhost:{port}", "--screenshot", machine.home / "frame.png")
    finally:
        host.terminate()
        host.communicate()
    assert is_a_world(machine.home / "frame.png")
    found = json.loads(machine.run("tools", "--find", "timber", "--json", "--model", "none"))
    assert found and list(machine.home.rglob("chroma.sqlite3")) and machine.log() == ""


def test_it_runs_the_built_in_model_and_a_kill_leaves_no_process(small_model, machine):
    port = spare_port()
    game = machine.start("--seed", 1, "--port", port, "--model", small_model)
    try:
        until(lambda: players(port), seconds=90)
        guest = Guest(f"http://127.0.0.1:{port}")
        until(
            lambda: any(master["state"] in ("ready", "thinking") for master in guest.feed("master")),
            seconds=200,
        )
        guest.client.disconnect()
        assert len(machine.processes()) >= 4  # the window, its messenger, the sandbox and the model
    finally:
        game.kill()
    assert "crashed" not in game.communicate(timeout=30)[1]


@pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="needs qemu-user")
def test_on_a_processor_without_avx2_it_says_so_and_points_to_ollama(machine):
    old = shutil.which("qemu-x86_64"), "-cpu", "Nehalem"
    doctor = machine.start("doctor", "--json", "--quick", "--model", "none", through=old)
    found = checks(doctor.communicate(timeout=300)[0])
    assert "AVX2" in found["processor"]["detail"] and "Ollama" in found["processor"]["fix"]
    assert found["embedder"]["status"] == found["sandbox"]["status"] == "ok"


def test_it_holds_nothing_for_training_or_testing(unpacked):
    archive = CArchiveReader(str(unpacked / PROGRAM))
    modules = {name.partition(".")[0] for name in archive.open_embedded_archive("PYZ.pyz").toc}
    names = modules | {file.name for file in unpacked.rglob("*") if file.parent.name != "licences"}
    assert "chromadb" in modules
    assert not names & {"torch", "transformers", "peft", "sympy", "pytest", "mypy", "PIL", "grpc", "tests"}


def test_it_carries_the_licences_of_what_it_bundles(unpacked):
    folder = unpacked / LICENCES
    listed = (folder / "README.md").read_text(encoding="utf-8")
    assert UNKNOWN not in listed or sys.platform != "linux"  # elsewhere, the system's own libraries vary
    assert all(part in listed for part in ("Python 3.", "MiniLM", "Twemoji", "SDL", "llama.cpp", "chromadb"))
    assert all((folder / named).exists() for named in re.findall(r"`(.+?)`", listed))
    assert all(", in `" in line for line in listed.split("## ")[1].splitlines() if line.startswith("- "))
    fonts = [file.read_text(encoding="utf-8") for file in folder.glob("pygame_gui/data/*")]
    assert len(fonts) == 2 and all("SIL Open Font License" in text for text in fonts)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows opens consoles")
def test_none_of_its_programs_opens_a_console(unpacked):
    import pefile

    programs = [pefile.PE(data=file.read_bytes(), fast_load=True) for file in unpacked.rglob("*.exe")]
    windowed = pefile.SUBSYSTEM_TYPE["IMAGE_SUBSYSTEM_WINDOWS_GUI"]
    assert [program.OPTIONAL_HEADER.Subsystem for program in programs] == [windowed] * 2
