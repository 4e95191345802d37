"""The audio device. Without one, or at no volume, nothing here does anything."""

import logging
import math
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pygame

from game.client.settings import Settings
from game.client.sound.sounds import wave_of
from game.client.sound.synth import RATE

log = logging.getLogger(__name__)

_CHANNELS = 16
_BEDS = ("rain", "wind", "water", "music")  # each has a channel to itself
_APART_SECONDS = 0.07  # one sound begun twice within this would only be louder
_LATEST_SECONDS = 0.25  # a sound that took longer than this to make has missed its moment


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._maker: ThreadPoolExecutor | None = None
        self._tried = False
        self._sounds: dict[str, Future[pygame.Sound]] = {}
        self._asked: dict[str, tuple[float, float, float]] = {}
        self._begun: dict[str, float] = {}

    def play(self, name: str, loudness: float = 1.0, side: float = 0.0) -> None:
        """`side` runs from -1, on the left, to 1."""
        now = time.monotonic()
        if now - self._begun.get(name, -math.inf) > _APART_SECONDS and self._is_open():
            self._asked[name] = *max((loudness, side), self._asked.get(name, (0, 0, 0))[:2]), now

    def hold(self, bed: str, loudness: float, name: str = "") -> None:
        """Keep a lasting sound at this loudness. With a `name`, start that one instead of looping."""
        if loudness > 0.01:
            self._is_open()
        if self._maker is None or not pygame.mixer.get_init():
            return
        channel = pygame.Channel(_BEDS.index(bed))
        if loudness <= 0.01 or self._gain == 0:
            channel.stop()
        elif not channel.get_busy() and (name or bed != "music") and (sound := self._made(name or bed)):
            channel.play(sound, loops=0 if name else -1)
        channel.set_volume(loudness * self._gain)

    def holds(self, bed: str) -> bool:
        return bool(self._maker and pygame.mixer.get_init()) and pygame.Channel(_BEDS.index(bed)).get_busy()

    def update(self) -> None:
        now = time.monotonic()
        for name, (loudness, side, since) in list(self._asked.items()):
            sound = self._made(name)
            late = now - since > _LATEST_SECONDS
            if sound or late:
                del self._asked[name]
            if sound and not late and pygame.mixer.get_init() and (channel := sound.play()):
                self._begun[name], gain = now, loudness * self._gain
                channel.set_volume(gain * min(1, 1 - 0.7 * side), gain * min(1, 1 + 0.7 * side))

    def hush(self) -> None:
        for bed in _BEDS:
            self.hold(bed, 0)

    def close(self) -> None:
        if self._maker:
            self._maker.shutdown(cancel_futures=True)
            self._maker, self._asked = None, {}
            pygame.mixer.quit()

    @property
    def _gain(self) -> float:
        """The ear hears even steps in the setting as even only if it is bent so."""
        return float(min(1.0, max(0.0, self._settings.volume)) ** 1.6)

    def _is_open(self) -> bool:
        """The device is opened for the first sound, so that the first frame never waits for it."""
        if self._gain and not self._tried:
            self._tried = True
            try:
                with _alsa_unheard():
                    pygame.mixer.init(RATE, -16, 2, 1024, allowedchanges=0)
            except (pygame.error, NotImplementedError) as error:
                log.info("There is no audio device (%s), so the game is silent.", error)
                return False
            pygame.mixer.set_num_channels(_CHANNELS)
            pygame.mixer.set_reserved(len(_BEDS))
            self._maker = ThreadPoolExecutor(1, "sound")
        return bool(self._maker and self._gain and pygame.mixer.get_init())

    def _made(self, name: str) -> pygame.Sound | None:
        if name not in self._sounds and self._maker:
            self._sounds[name] = self._maker.submit(_sound, name)
        making = self._sounds.get(name)
        return making.result() if making and making.done() else None


@contextmanager
def _alsa_unheard() -> Iterator[None]:
    """On Linux, ALSA prints a screenful of errors for a device that is merely absent."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    with open(os.dup(2), "wb") as kept, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), 2)


def _sound(name: str) -> pygame.Sound:
    return pygame.mixer.Sound(buffer=np.repeat((wave_of(name) * 32767).astype(np.int16), 2).tobytes())
