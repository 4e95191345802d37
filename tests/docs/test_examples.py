"""The manual's examples are run, or read by what would run them.

Those of the library are run in tests/ttc_lib/test_docs.py, and the JavaScript in tests/stock.
"""

import re
import shutil
import tomllib
from configparser import ConfigParser
from importlib.util import find_spec
from pathlib import Path

import pytest

from game.cli import main
from game.cli.arguments import parse
from game.host.options import Options
from game.host.realm import scratch_realm
from tests.docs.pages import PAGES, ROOT, commands, game_arguments
from tests.master.creating.scripted_author import MODEL, scripted_author
from tests.playing import wishforge

each_page = pytest.mark.parametrize("page", PAGES.values(), ids=list(PAGES))
SHELLS = ("sh", "bat")
RUN_FROM = {
    "python": {"worlds.md", "ttc_lib.md"},
    "text": {"worlds.md"},
    "js": {"protocol.md"},
    "ini": {"hosting.md"},
}
OF_THE_SYSTEM = {"py", "systemctl", "loginctl", "journalctl"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def check(words):
    if (arguments := game_arguments(words)) is not None:
        if words[:2] != ["run.sh", "test"]:
            parse(arguments)
        return
    match words:
        case ["python", "-m", "pip", *rest]:
            check(["pip", *rest])
        case ["python", "-m", "pytest"]:
            pass
        case ["python", "-m", module, *rest]:
            source = Path(find_spec(module).origin).read_text(encoding="utf-8")
            assert [word for word in rest if word.startswith("--") and f'"{word}"' not in source] == [], words
        case ["pip", "install", "-r", name] | ["pyinstaller", name]:
            assert (ROOT / name).is_file()
        case ["pip", "install" | "wheel", *_]:
            assert set(re.findall(r"\[(\w+)]", " ".join(words))) <= PROJECT["optional-dependencies"].keys()
        case _:
            assert words[0] in OF_THE_SYSTEM, words


def run_block(block):
    """A window is opened on no display, for one frame."""
    for arguments in map(game_arguments, commands(block)):
        if arguments[0] == "play":
            wishforge(*arguments, "--screenshot", "frame.png", PORT="0", SDL_VIDEODRIVER="dummy")
            Path("frame.png").unlink()
        else:
            assert main(arguments) == 0, arguments


@pytest.fixture
def my(tmp_path, monkeypatch):
    """The folder that the page on worlds has its reader make."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my" / "tools").mkdir(parents=True)
    [tool] = PAGES["worlds.md"].blocks("python")
    Path(tool.splitlines()[0].removeprefix("# ")).write_text(tool, encoding="utf-8")
    return tmp_path / "my"


@each_page
def test_no_block_is_of_a_kind_that_goes_untested(page):
    assert [kind for kind in page.languages - {*SHELLS} if page.path.name not in RUN_FROM.get(kind, ())] == []


@each_page
def test_every_command_is_one_that_would_be_understood(page):
    inline = [text for text in page.code if re.match(r"(wishforge|python -m|pip|\S*pyinstaller) ", text)]
    for words in commands("\n".join(page.blocks(*SHELLS) + inline)):
        check(words)


def test_the_files_that_start_it_at_boot_name_commands_that_it_understands():
    started = []
    for block in PAGES["hosting.md"].blocks("ini"):
        (file := ConfigParser(interpolation=None)).read_string(block)
        started += [
            text for section in file.values() for key, text in section.items() if key.startswith("exec")
        ]
    asked = [parse(game_arguments(words)) for words in commands("\n".join(started))]
    assert [each.command for each in asked] == ["play", "serve"] and asked[0].kiosk


def test_the_first_world_is_checked_and_played(my):
    page = PAGES["worlds.md"]
    (my / "world.txt").write_text(page.blocks("text")[0], encoding="utf-8")
    run_block(page.blocks("sh")[0])


def test_the_readers_own_tool_is_tried(my, capsys):
    run_block(PAGES["worlds.md"].blocks("sh")[1])
    assert "The target loses 1 gold" in capsys.readouterr().out


def test_the_readers_own_tool_is_found_in_its_chest(my):
    lines = (ROOT / "initial_prompt.txt").read_text(encoding="utf-8") + PAGES["worlds.md"].blocks("text")[1]
    (my / "world.txt").write_text(lines, encoding="utf-8")
    with scratch_realm(Options(prompt=my / "world.txt", model="none")) as realm:
        soul, [box] = realm.engine.join("reader"), realm.world.named("Box")
        opened = realm.engine.use(soul, box.id, {})
        assert opened.success, opened.message
        assert "Quill" in [held.name for held in realm.world.held(soul)]


@pytest.mark.slow
def test_a_world_that_the_game_master_makes_is_played_again_from_its_file(my, monkeypatch):
    with scripted_author(monkeypatch):
        monkeypatch.setenv("WISHFORGE_MODEL", MODEL)
        run_block(PAGES["worlds.md"].blocks("sh")[2])


def test_a_world_is_restored_copied_and_deleted(village, monkeypatch, capsys):
    monkeypatch.chdir(village.parent)
    shutil.copy(next(village.rename("fair").glob("backups/*.zip")), "old.zip")
    [block] = [each for each in PAGES["hosting.md"].blocks("sh") if " restore " in each]
    for arguments in map(game_arguments, commands(block)):
        assert main([*arguments, "--yes"]) == 0
    assert capsys.readouterr().out.count("Restored.") == 2
    assert Path("fair/world.sqlite").exists() and not Path("copy/world.sqlite").exists()
