"""The build in dist/, on any system, with no display."""

import json
import platform
import re
import sys
from contextlib import contextmanager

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


@contextmanager
def serving(machine, *arguments, **settings):
    port = spare_port()
    host = machine.start("serve", "--port", port, *arguments, **settings)
    try:
        until(lambda: players(port) == 0, seconds=90)
        yield port
    finally:
        host.terminate()
        host.communicate()


@pytest.fixture(scope="module")
def small_model():
    files = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    return f"builtin:{fetch_trainable('HuggingFaceTB/SmolLM2-135M-Instruct', files, lambda *_: None)}"


def test_it_hosts_and_joins(machine):
    with serving(machine, "--model", "none") as port:
        machine.run("--join", f"localhost:{port}", "--screenshot", machine.home / "frame.png")
    assert is_a_world(machine.home / "frame.png") and machine.log() == ""


def test_it_finds_a_tool_by_meaning_with_nothing_to_download(machine):
    world = "--world", machine.home / "wishforge" / "world"
    wished = json.loads(
        machine.run("wish", "a potion that mends my wounds", "--json", "--model", "none", *world)
    )
    assert wished["granted"] and list(machine.home.rglob("chroma.sqlite3")) and machine.log() == ""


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


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="only x86 has AVX2")
def test_on_a_processor_without_avx2_it_says_so_and_offers_ollama(machine):
    with serving(machine, "--model", "none", NPY_DISABLE_CPU_FEATURES="X86_V3") as port:
        token = until(lambda: list(machine.home.rglob("host-token-*")))[0].read_text(encoding="utf-8")
        host = Guest(f"http://127.0.0.1:{port}", {"token": token})
        offered = host.command("models")["data"]
        host.client.disconnect()
    assert all(choice["model"].startswith("ollama:") for choice in offered)
    assert "no AVX2" in offered[0]["detail"] and "Ollama" in offered[0]["detail"]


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
