"""Writing the window's own small files."""

import os
from pathlib import Path


def write_whole(file: Path, content: bytes) -> None:
    """All or nothing, and for its owner alone. Raises OSError."""
    file.parent.mkdir(parents=True, exist_ok=True)
    (draft := file.with_suffix(".draft")).touch(0o600)
    with draft.open("wb") as opened:
        opened.write(content)
        opened.flush()
        os.fsync(opened.fileno())  # kiosks are switched off at the wall
    draft.replace(file)
