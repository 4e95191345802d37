"""Opens the window, and keeps it open until the player is done."""

import logging
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.client.canvas import Canvas
from game.client.controls.fingers import Fingers
from game.client.display import Display
from game.client.launcher import Launcher, LaunchError
from game.client.settings import load_settings
from game.client.title.banner import draw_banner

MOST_ERRORS = 5  # in a minute, after which a kiosk is better off in a new process

log = logging.getLogger(__name__)


def run(
    launcher: Launcher,
    *,
    assets: Path,
    settings_file: Path,
    size: tuple[int, int] | None = None,
    join: str | None = None,
    enter: bool = False,
    screenshot: Path | None = None,
    kiosk: bool = False,
    pulse: Callable[[], None] = lambda: None,
) -> None:
    """Show the title screen or, with `join`, `enter`, `screenshot` or `kiosk`, go straight into a world.

    `pulse` is called for as long as the window is well.
    Raises LaunchError if there is no display, or if the screenshot cannot be taken.
    """
    display = Display(size, assets / "icon.png", unseen=screenshot is not None)
    full_screen = kiosk or (load_settings(settings_file).full_screen and not screenshot)
    draw_banner(Canvas(display.surface(full_screen), Fingers(), lively=False))
    pygame.display.flip()
    # Imported once there is something to see, since the rest of the game takes longer than that.
    from game.client.frames import Frames
    from game.client.scenes.play import Play
    from game.client.shell import Shell

    # Otherwise a busy server thread holds a frame up for 5 ms at a time.
    sys.setswitchinterval(0.001)
    shell = Shell(launcher, assets, settings_file)
    if screenshot:
        shell.settings.full_screen = False
    shell.fills_screen = kiosk
    frames, errors = Frames(shell, display), deque[float](maxlen=MOST_ERRORS)
    try:
        if kiosk:
            frames.lobby.start_as_kiosk(join or "")
        elif join is not None:
            frames.enter(partial(launcher.join, join))
        elif enter or screenshot:
            frames.enter(partial(launcher.host, None))
        while shell.running:
            playing = isinstance(shell.scene, Play)
            try:
                frames.step()
            except Exception:
                errors.append(time.monotonic())
                if not frames.lobby.kiosk or (len(errors) == MOST_ERRORS and errors[-1] - errors[0] < 60):
                    raise
                log.exception("The kiosk met an error, and starts afresh.")
                frames.lobby.kiosk.recover()
            if screenshot and frames.trouble is not None:
                raise LaunchError(frames.trouble)
            if screenshot and playing:
                _save(frames.screen, screenshot)
                return
            frames.show()
            if not (frames.lobby.kiosk and frames.lobby.kiosk.stuck):
                pulse()
    finally:
        frames.close()
        display.close()


def _save(screen: pygame.Surface, file: Path) -> None:
    try:
        pygame.image.save(screen, file)
    except (pygame.error, OSError) as error:
        raise LaunchError(f"The screenshot cannot be saved as {file}: {error}") from error
