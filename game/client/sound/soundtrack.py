"""What is heard during play: what happens near the camera, the course of a wish, and the ambience."""

import math
import random

import pygame

from game.client.addon import Addon
from game.client.motion import ease
from game.client.sound.sounds import BIRDS, TUNES

_EARSHOT = 13  # tiles
_FULL_WITHIN = 3
_HAMMER_SECONDS = 1.43


class Soundtrack(Addon):
    _now = _hammer_at = _notice_at = _rain = _wind = _water = 0.0
    _call_at, _tune_at = 2.0, 4.0
    _stage_of_wish = ""

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._hear_stage()
        self._hear_news()
        if self.shell.settings.ambience and self.visit.arrived and pygame.display.get_active():
            self._hold_beds(seconds)
            self._hear_wildlife()
            self._hear_music()
        else:
            self.shell.speaker.hush()

    def _hear_stage(self) -> None:
        camera, cues = self.stage.camera, self.stage.cues
        while cues:
            name, (x, y), loudness = cues.popleft()
            near = 1 - max(0.0, math.hypot(x - camera.x, y - camera.y) - _FULL_WITHIN) / _EARSHOT
            if near > 0.1:
                self.shell.speaker.play(name, loudness * near**2, max(-1.0, min(1.0, (x - camera.x) / 10)))

    def _hear_news(self) -> None:
        speaker, forging = self.shell.speaker, self.visit.forging
        for notice in self.visit.notices:
            if notice.at > self._notice_at and notice.tone != "done":
                speaker.play(*(("refusal", 1.0) if notice.tone == "refused" else ("chime", 0.4)))
            self._notice_at = max(self._notice_at, notice.at)
        stage = forging.stage if forging else ""
        if stage != self._stage_of_wish and stage:
            stage_heard = "granted" if forging and forging.offered else stage
            sound = {"granted": "fanfare", "refused": "refusal", "trying": "magic", "kept": "chime"}.get(
                stage_heard
            )
            speaker.play(sound or ("splash" if stage == "waiting" else "anvil"))
        self._stage_of_wish = stage
        if stage == "writing" and self._now > self._hammer_at:
            speaker.play("anvil")
            self._hammer_at = self._now + _HAMMER_SECONDS

    def _hold_beds(self, seconds: float) -> None:
        weather, around, share = self.stage.weather, self.stage.surroundings, ease(seconds, 1.5)
        self._rain += (weather.downpour * weather.raining - self._rain) * share
        self._wind += (max(0.25 * around.outdoors, weather.downpour * 0.7) - self._wind) * share
        self._water += (min(1.0, around.wet * 3) - self._water) * share
        for bed, loudness in (("rain", self._rain), ("wind", self._wind), ("water", self._water)):
            self.shell.speaker.hold(bed, loudness)

    def _hear_wildlife(self) -> None:
        stage = self.stage
        if self._now > self._call_at:
            self._call_at = self._now + random.uniform(2.5, 8)
            if stage.surroundings.green > 0.3 and stage.weather.downpour < 0.3:
                call = "cricket" if stage.sky.dusk > 0.6 else f"bird {random.randrange(BIRDS)}"
                self.shell.speaker.play(call, random.uniform(0.5, 1), random.uniform(-1, 1))

    def _hear_music(self) -> None:
        """A short tune, and then a long rest, so that it does not wear."""
        speaker = self.shell.speaker
        if speaker.holds("music"):
            self._tune_at = self._now + random.uniform(14, 30)
        hour = "night" if self.stage.sky.dusk > 0.6 else "day"
        due = self._now > self._tune_at
        speaker.hold("music", 1.0, f"{hour} {int(self._tune_at) % TUNES}" if due else "")
