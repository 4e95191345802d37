"""Worlds that were played and saved by the release that wrote each format. Never make them anew."""

import json
import tarfile
from pathlib import Path

HERE = Path(__file__).parent
FORMATS = sorted(int(file.name.split(".")[0].removeprefix("format-")) for file in HERE.glob("*.tar.xz"))


def released_world(scratch, version=1):
    """Unpack one into `scratch`, and return its folder.

    A guest holds a wished Lodestone and waits for a second wish.
    A boost to its speed and a payment of 5 gold are on timers.
    """
    with tarfile.open(HERE / f"format-{version}.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
    return scratch / "world"


def guest_of(folder):
    """That guest's `token` and `soul`."""
    return json.loads((folder.parent / "player.json").read_bytes())
