"""`doctor`: say how the model is, what else works, and how to fix the rest."""

import json
from argparse import Namespace
from collections.abc import Iterator
from importlib import import_module
from tempfile import TemporaryDirectory

import msgspec

from game.host import catalogue, checkup, models
from game.host.checkup import Check
from game.host.errors import HostError
from ttc_lib import ToolManager

_NO_SCREEN = ("offscreen", "dummy")


def run(asked: Namespace) -> None:
    spec, checks = models.chosen(asked.model), []
    with TemporaryDirectory() as folder, ToolManager(folder) as tools:
        state, of_model = checkup.check_model(spec, tools, start=not asked.quick)
        for check in (of_model, *_others(spec, tools)):
            checks.append(check)
            if not asked.json:
                print(
                    f"{check.status:6}{check.name:11}{check.detail}"
                    + f"\n{'':17}{check.fix}" * bool(check.fix)
                )
    faults = [check.name for check in checks if check.status == "fault"]
    if asked.json:
        model = {name: msgspec.structs.asdict(state)[name] for name in ("state", "model", "detail")}
        print(json.dumps({"ok": not faults, "model": model, "checks": [each._asdict() for each in checks]}))
    if faults:
        raise HostError(f"To be mended: {', '.join(faults)}.")


def _others(spec: str, tools: ToolManager) -> Iterator[Check]:
    yield checkup.check_sandbox(tools)
    yield checkup.check_embedder(tools.model)
    yield _check_display()
    yield checkup.check_processor(catalogue.Machine.this())
    yield from checkup.check_folders()
    yield checkup.check_ollama()
    yield from checkup.check_sleep(spec)
    yield from checkup.check_endpoints(spec)


def _check_display() -> Check:
    import_module("game.client")  # it keeps pygame's greeting off standard output
    import pygame

    try:
        pygame.display.init()
        driver, (width, height) = pygame.display.get_driver(), pygame.display.get_desktop_sizes()[0]
    except (pygame.error, IndexError):
        driver = _NO_SCREEN[0]
    finally:
        pygame.display.quit()
    if driver in _NO_SCREEN:
        return Check("display", "note", "No window can be opened.", "Run it on a desktop, or use: serve")
    return Check("display", "ok", f"{width}x{height}, on {driver}.")
