import pygame
import pytest

from game.host.launching.launcher import LocalLauncher
from tests.client.player import Player
from tests.client.scripted_world import ScriptedWorld


@pytest.fixture(autouse=True)
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.display.init()
    pygame.font.init()
    yield pygame.display.set_mode((800, 480))
    pygame.display.quit()


@pytest.fixture
def world():
    world = ScriptedWorld()
    yield world
    world.close()


@pytest.fixture
def visitor(world, tmp_path):
    """A player at the title screen."""
    player = Player(world, tmp_path / "settings.json")
    yield player
    player.frames.close()


@pytest.fixture
def open_window(tmp_path):
    players = []

    def opened(options):
        players.append(Player(LocalLauncher(options), tmp_path / "settings.json"))
        return players[-1]

    yield opened
    for player in reversed(players):
        player.frames.close()


@pytest.fixture
def player(visitor):
    return visitor.enter()
