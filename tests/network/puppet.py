"""A real window on another "machine". It plays on, and between frames works out what its input asks."""

import json
import select
import sys
import time
import traceback
from pathlib import Path

import pygame

from game.host.launching.launcher import LocalLauncher
from game.host.options import Options
from game.protocol.friends import Invitation
from tests.client.player import Player


def main():
    answers, sys.stdout = sys.stdout, sys.stderr
    pygame.display.init()
    pygame.font.init()
    home, prompt = map(Path, sys.argv[1:])
    player = Player(LocalLauncher(Options(home / "Moon", prompt, model="none")), home / "settings.json")
    names = {"player": player, "Invitation": Invitation, "pygame": pygame, "time": time, "results": []}
    while True:
        player.step()
        if select.select([sys.stdin], [], [], 0.04)[0]:
            if not (line := sys.stdin.readline()):
                return player.frames.close()
            try:
                answer = {"value": eval(line, names)}
            except Exception:
                answer = {"error": traceback.format_exc()}
            print(json.dumps(answer, default=repr), file=answers, flush=True)


if __name__ == "__main__":
    main()
