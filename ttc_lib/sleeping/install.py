"""The optional extra that training needs. `python -m ttc_lib.sleeping.install` installs it."""

import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

from ttc_lib.errors import CannotSleep

EXTRA = {"torch": ">=2.6", "transformers": ">=5.27,<6", "peft": ">=0.22,<1"}


def require_extra() -> None:
    if getattr(sys, "frozen", False):
        raise CannotSleep(
            "This executable cannot train. Export the lessons, or install the Python package with its "
            "`sleep` extra.",
            missing_extra=True,
        )
    if not all(map(find_spec, EXTRA)):
        python = (
            subprocess.list2cmdline([sys.executable])
            if sys.platform == "win32"
            else shlex.quote(sys.executable)
        )
        raise CannotSleep(
            f"Training needs the `sleep` extra. Run:\n{python} -m ttc_lib.sleeping.install",
            missing_extra=True,
        )


def main() -> int:
    by_pip = find_spec("pip") or not shutil.which("uv")  # an environment that uv made has no pip
    command = (
        [sys.executable, "-m", "pip", "install"]
        if by_pip
        else ["uv", "pip", "install", "--python", sys.executable]
    )
    return subprocess.call([*command, *(name + versions for name, versions in EXTRA.items()), *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
