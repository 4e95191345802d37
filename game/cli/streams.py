"""Standard streams that can always be used. A windowed program on Windows starts with none."""

import io
import os
import sys


class _Nowhere(io.FileIO):
    """Windows takes its null device for a terminal, and one who has a terminal is shown no crash's box."""

    def isatty(self) -> bool:
        return False


def mend_streams() -> None:
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(_Nowhere(os.devnull), "utf-8")
    if sys.stdout is None or sys.stderr is None:
        output = (
            open("CONOUT$", "w", encoding="utf-8", buffering=1)  # noqa: PTH123, SIM115
            if _borrow_console()
            else io.TextIOWrapper(_Nowhere(os.devnull, "w"), "utf-8")
        )
        sys.stdout, sys.stderr = sys.stdout or output, sys.stderr or output
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows console may lack a name's letters
            stream.reconfigure(errors="backslashreplace")


def _borrow_console() -> bool:
    """That of the terminal in which the program was started, if it was."""
    if sys.platform == "win32":
        import ctypes

        the_parents = -1
        return bool(ctypes.windll.kernel32.AttachConsole(the_parents))
    return False
