"""Whatever the manual names exists."""

import re
from contextlib import redirect_stdout
from functools import cache
from io import StringIO

import pytest

from game.cli.arguments import parse
from game.host import hosting
from game.protocol import ToClient, ToServer
from tests import playing
from tests.docs.pages import PAGES, ROOT, Page

each_page = pytest.mark.parametrize("page", PAGES.values(), ids=list(PAGES))
SOURCES = ("game", "ttc_lib", "assets", "bench", "shipping", "tests")
READ_BY_LIBRARIES = {"HF_HOME", "HF_TOKEN", "HF_HUB_OFFLINE"}


@cache
def files(*folders):
    found = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return [path for path in found if path.suffix in (".py", ".toml", ".txt", ".mjs")]


@cache
def source(*folders):
    paths = [ROOT / "initial_prompt.txt", *files(*folders)]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths if path.parent.name != "docs")


def help_of(*command):
    with redirect_stdout(StringIO()) as printed, pytest.raises(SystemExit):
        parse([*command, "--help"])
    return printed.getvalue()


@cache
def game_commands():
    return re.search(r"\{(.*?)}", help_of())[1].split(",")


@pytest.mark.parametrize("page", [*PAGES.values(), Page(ROOT / "CHANGELOG.md")], ids=[*PAGES, "CHANGELOG.md"])
def test_every_link_leads_to_a_file_and_its_heading(page):
    def leads_somewhere(link):
        name, _, anchor = link.partition("#")
        path = page.path.parent / name if name else page.path
        return path.exists() and (not anchor or anchor in Page(path).anchors)

    assert [link for link in page.links if not link.startswith("https:") and not leads_somewhere(link)] == []


def test_the_readme_links_to_every_page():
    linked = {link.partition("#")[0] for link in PAGES["README.md"].links}
    assert {f"docs/{name}" for name in PAGES if name != "README.md"} <= linked


def test_every_page_that_the_code_points_to_exists():
    assert set(re.findall(r"docs/(\w+\.md)", source(*SOURCES))) <= PAGES.keys()


@each_page
def test_every_path_into_the_project_exists(page):
    named = [
        text for text in page.code if re.fullmatch(rf"({'|'.join(SOURCES)}|\.ci|\.github)/[\w./-]+", text)
    ]
    assert [path for path in named if not (ROOT / path).exists()] == []


@each_page
def test_every_option_belongs_to_some_command(page):
    offered = " ".join(map(help_of, game_commands())) + source("bench", "ttc_lib")
    ours = [text for text in page.code if not text.startswith("pip ")]
    named = {option for text in ours for option in re.findall(r"(?<!\S)--[a-z-]+", text)}
    assert named - set(re.findall(r"--[a-z-]+", offered)) == set()


def test_the_readme_lists_every_command():
    assert set(game_commands()) <= {text.split()[0] for text in PAGES["README.md"].code}


@each_page
def test_every_environment_variable_is_read(page):
    named = {name for text in page.code for name in re.findall(r"^[A-Z]+_[A-Z_]+\b", text)}
    assert [name for name in named - READ_BY_LIBRARIES if name not in source(*SOURCES)] == []


@pytest.mark.parametrize("name", ["README.md", "playing.md", "hosting.md", "models.md", "worlds.md"])
def test_what_a_players_page_sets_in_bold_is_on_the_screen(name):
    shown = source("game", "assets")
    assert [label for label in PAGES[name].bold if not re.search(rf"[\"']\W*{re.escape(label)}", shown)] == []


def test_the_protocol_lists_every_event_and_command(village, monkeypatch):
    venues = []
    monkeypatch.setattr(hosting, "PARTS", [*hosting.PARTS, venues.append])
    with playing.hosting(village):
        served = {*venues[0].commands, *ToClient, *ToServer}
    listed = {text.split()[0] for name in ("protocol.md", "sleep.md") for text in PAGES[name].code}
    assert served - listed == set()
