"""Opens the window, and keeps it open until the player is done."""

import sys
from functools import partial
from pathlib import Path

import pygame

from game.client.art.colors import NIGHT
from game.client.display import Display
from game.client.launcher import Launcher, LaunchError
from game.client.settings import load_settings


def run(
    launcher: Launcher,
    *,
    assets: Path,
    settings_file: Path,
    size: tuple[int, int] | None = None,
    join: str | None = None,
    enter: bool = False,
    screenshot: Path | None = None,
) -> None:
    """Show the title screen or, with `join`, `enter` or `screenshot`, go straight into a world.

    Raises LaunchError if there is no display, or if the screenshot cannot be taken.
    """
    display = Display(size, assets / "icon.png", unseen=screenshot is not None)
    display.surface(load_settings(settings_file).full_screen and not screenshot).fill(NIGHT)
    pygame.display.flip()
    # Imported once the window is open, since numpy and pygame_gui take longer than the window does.
    from game.client.frames import Frames
    from game.client.scenes.play import Play
    from game.client.shell import Shell

    # Otherwise a busy server thread holds a frame up for 5 ms at a time.
    sys.setswitchinterval(0.001)
    shell = Shell(launcher, assets, settings_file)
    if screenshot:
        shell.settings.full_screen = False
    frames = Frames(shell, display)
    try:
        if join is not None:
            frames.enter(partial(launcher.join, join))
        elif enter or screenshot:
            frames.enter(partial(launcher.host, None))
        while shell.running:
            playing = isinstance(shell.scene, Play)
            frames.step()
            if screenshot and frames.trouble is not None:
                raise LaunchError(frames.trouble)
            if screenshot and playing:
                _save(frames.screen, screenshot)
                return
            frames.show()
    finally:
        frames.close()
        display.close()


def _save(screen: pygame.Surface, file: Path) -> None:
    try:
        pygame.image.save(screen, file)
    except (pygame.error, OSError) as error:
        raise LaunchError(f"The screenshot cannot be saved as {file}: {error}") from error
