"""Choosing the PIN, and asking for it."""

import math
from collections.abc import Callable
from functools import partial

from game.client.kiosk.lock import Lock
from game.client.sheets.keypad import Keypad
from game.client.shell import Shell

LENGTHS = range(4, 9)


def choose_pin(shell: Shell, lock: Lock, then: Callable[[], None], note: str = "") -> None:
    def repeat(pin: str) -> None:
        shell.open(Keypad("Once more", "Tap the same PIN again.", partial(keep, pin), LENGTHS, secret=True))

    def keep(pin: str, again: str) -> None:
        if pin != again:
            choose_pin(shell, lock, then, "Those two were not the same. Start again.")
            return
        try:
            lock.choose(pin)
        except OSError as error:
            choose_pin(shell, lock, then, f"The PIN could not be saved: {error.strerror}.")
        else:
            then()

    note = note or "It opens the padlock in the corner, which is the only way out of the kiosk. Keep it safe."
    shell.open(
        Keypad("Choose the operator's PIN", "Four to eight digits.", repeat, LENGTHS, secret=True, note=note)
    )


class AskForPin(Keypad):
    def __init__(self, shell: Shell, lock: Lock, then: Callable[[], None], note: str = "") -> None:
        def answer(pin: str) -> None:
            if lock.opens_with(pin):
                then()
            else:
                shell.open(AskForPin(shell, lock, then, "That is not the PIN."))

        super().__init__("For the operator", "Tap the PIN.", answer, LENGTHS, secret=True, note=note)
        self._lock = lock

    @property
    def barred(self) -> str:
        wait = math.ceil(self._lock.wait)
        return f"Too many wrong tries. Wait {wait // 60}:{wait % 60:02}." if wait else ""
