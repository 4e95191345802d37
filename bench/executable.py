"""The size of the build in dist/, and the time from its start to its first frame. It needs Xvfb and zip.

python -m bench.executable [--dist DIR] [--retrieval retrieval.json]

A frame counts once it is on the X server's screen. With --retrieval, only bench.library_retrieval is run, on
the 8-bit embedder that the build carries.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

STARTS = 7
XVFB = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]


def sizes(folder: Path, scratch: Path) -> dict[str, float]:
    files = [file for file in folder.rglob("*") if file.is_file() and not file.is_symlink()]
    zipped = scratch / "wishforge.zip"
    subprocess.run(["zip", "-q", "-r", "-9", "--symlinks", zipped, "."], cwd=folder, check=True)
    return {
        "folder_mb": sum(file.stat().st_size for file in files) / 1e6,
        "zip_mb": zipped.stat().st_size / 1e6,
        "files": len(files),
    }


def is_blank(display: str) -> bool:
    return ImageGrab.grab((540, 260, 740, 460), xdisplay=display).getbbox() is None


def first_frame(program: Path, display: str, home: Path) -> float:
    while not is_blank(display):
        time.sleep(0.05)
    began = time.perf_counter()
    with subprocess.Popen([program], env={"DISPLAY": display, "HOME": str(home)}) as game:
        while is_blank(display):
            if game.poll() is not None:
                sys.exit("The build ended before it had drawn anything.")
            time.sleep(0.01)
        took = time.perf_counter() - began
        game.terminate()
    return took


def forget(folder: Path) -> None:
    """Drop its files from the system's cache, so that the next start reads the disk."""
    assert sys.platform == "linux"
    for file in filter(Path.is_file, folder.rglob("*")):
        with file.open("rb") as opened:
            os.fsync(opened.fileno())
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=Path(__file__).parents[1] / "dist")
    parser.add_argument("--retrieval")
    asked = parser.parse_args()
    folder = asked.dist.resolve() / "wishforge"
    if asked.retrieval:
        from bench import library_retrieval

        vars(sys)["_MEIPASS"] = str(folder / "_internal")
        library_retrieval.main(asked.retrieval)
        return
    with tempfile.TemporaryDirectory() as scratch, subprocess.Popen(XVFB, stdout=subprocess.PIPE) as xvfb:
        try:
            assert xvfb.stdout
            display = f":{xvfb.stdout.readline().decode().strip()}"
            forget(folder)
            cold, *warm = (
                first_frame(folder / "wishforge", display, Path(scratch)) for _ in range(1 + STARTS)
            )
        finally:
            xvfb.terminate()
        times = {"first_frame_cold_s": cold, "first_frame_s": statistics.median(warm), "slowest_s": max(warm)}
        figures = times | sizes(folder, Path(scratch))
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}, indent=2))


if __name__ == "__main__":
    main()
