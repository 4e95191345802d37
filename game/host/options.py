"""Which world to open, and how."""

from dataclasses import dataclass
from pathlib import Path

from game.host import paths
from game.host.saves import rescue


@dataclass(frozen=True)
class Options:
    world: Path | None = None  # by default the one last played, or else a new one
    prompt: Path | None = None  # for a new world
    seed: int | None = None
    model: str | None = None  # by default whichever is found
    port: int | None = None
    lan: bool = False
    fights: bool = False  # whether players may harm each other
    theme: str | None = None  # for a new world that the Game Master makes

    @property
    def is_unnamed_and_new(self) -> bool:
        return self.world is None and any(given is not None for given in (self.prompt, self.seed, self.theme))

    def folder(self) -> Path:
        if self.is_unnamed_and_new:
            return unused_folder()
        return self.world or next(iter(saved_worlds()), None) or unused_folder()


def saved_worlds() -> dict[Path, float]:
    """The user's worlds, each with when it was last played, the latest first."""
    played = {each: at for each in sorted(paths.worlds().glob("*/")) if (at := rescue.last_played(each))}
    return dict(sorted(played.items(), key=lambda item: -item[1]))


def put_behind_the_others(folder: Path) -> None:
    """Date a closed world that nobody has played before the rest, so that Continue opens one of those."""
    if others := [at for each, at in saved_worlds().items() if each != folder]:
        rescue.set_last_played(folder, min(others) - 2)  # some disks keep only even seconds


def unused_folder() -> Path:
    number = 1
    while (folder := paths.worlds() / f"World {number}").exists():
        number += 1
    return folder
