"""Every sound by name: those that tools choose from, the window's own, and the ambience."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

import numpy as np

from game.client.sound.synth import (
    BRASS,
    BRONZE,
    GLASS,
    MALLET,
    REED,
    Partials,
    Wave,
    clock,
    echoed,
    hiss,
    levelled,
    mixed,
    pitch,
    shaped,
    struck,
    tone,
)

VOICES, BIRDS, TUNES = 5, 4, 4
_PENTATONIC = (0, 2, 4, 7, 9)
_BEAT = 0.46


def _run(notes: Sequence[int], gap: float, ring: float, partials: Partials = GLASS) -> Wave:
    return mixed(*((index * gap, struck(note, ring, partials)) for index, note in enumerate(notes)))


def _blown(note: int, seconds: float) -> Wave:
    return shaped(tone(pitch(note - 0.15), pitch(note), seconds, BRASS, 0.003), 0.03, 1.0)


def _thump(hertz: float, seconds: float, grit: float) -> Wave:
    """With overtones and noise, since a small speaker gives nothing of a low note itself."""
    body = shaped(tone(hertz, hertz * 0.4, seconds, REED))
    return mixed((0, body), (0, grit * shaped(hiss(150, hertz * 8, seconds), fall=7)))


def _fanfare() -> Wave:
    call = [(index * 0.12, _blown(note, 0.14)) for index, note in enumerate((60, 64, 67))]
    chord = [(0.38, 0.55 * _blown(note, 0.8)) for note in (64, 67, 72)]
    return echoed(mixed(*call, *chord, (0.38, 0.5 * _run((84, 88, 91, 96), 0.07, 0.7))))


def _splash() -> Wave:
    drops = [(0.06 * n, 0.4 * shaped(tone(420 + 170 * (n % 3), 1100, 0.06))) for n in range(1, 6)]
    return mixed((0, shaped(hiss(700, 4200, 0.45), 0.02)), *drops)


def _growl() -> Wave:
    return shaped(tone(112, 74, 0.7, BRASS, 0.05) * (0.6 + 0.4 * np.sin(clock(0.7) * 170)), 0.08, 1.5)


def _voice(number: int) -> Wave:
    """A few syllables of no language, at a pitch of the speaker's own."""
    dice, low = Random(number), 55 + 3 * number
    notes = [low + dice.choice(_PENTATONIC) for _ in range(3)]
    syllables = (shaped(tone(pitch(note), pitch(note - 1), 0.08, REED), 0.012, 2) for note in notes)
    return mixed(*((index * 0.085, each) for index, each in enumerate(syllables)))


def _bird(number: int) -> Wave:
    dice = Random(number)
    hertz, slide = dice.uniform(2300, 3400), dice.choice((0.72, 1.3))
    chirps = (shaped(tone(hertz + 90 * n, hertz * slide, 0.08), 0.02, 1) for n in range(2 + number))
    return echoed(mixed(*((index * 0.13, each) for index, each in enumerate(chirps))))


def _cricket() -> Wave:
    pulse = shaped(tone(4200, 4150, 0.028), 0.008, 0.5)
    return mixed(*((chirp * 0.42 + index * 0.04, pulse) for chirp in range(4) for index in range(3)))


def _swelling(low: float, high: float, depth: float) -> Wave:
    time = clock(6) * (2 * np.pi / 6)
    wave: Wave = hiss(low, high, 6) * (1 - depth * (0.5 + 0.3 * np.sin(time) + 0.2 * np.sin(3 * time + 1)))
    return wave


def _tune(number: int, night: bool) -> Wave:
    """A phrase, the phrase again with another ending, and a bass. On five notes, nothing can clash."""
    dice, home, beat = Random(number), 3 if night else 5, _BEAT * (1.3 if night else 1)

    def note(degree: int) -> int:
        return 60 + 12 * (degree // 5) + _PENTATONIC[degree % 5]

    phrase = [home + night]
    for _ in range(5):
        phrase.append(min(9, max(2, phrase[-1] + dice.choice((-2, -1, -1, 1, 1, 2)))))
    rhythm = dice.choice(((0, 1, 2, 3, 4, 6), (0, 1.5, 2, 4, 5.5, 6), (0, 0.5, 1, 3, 4, 5)))
    melody = [*zip(rhythm, phrase, strict=True)]
    melody += [(8 + at, degree) for at, degree in melody[:4]] + [(14, home + night)]
    bass = (-1, -2, -3, -1) if night else (0, -1, -2, 0)
    return echoed(
        mixed(
            *((at * beat, struck(note(degree), 1.6, GLASS if night else MALLET)) for at, degree in melody),
            *((4 * bar * beat, 0.6 * struck(note(degree), 3.2)) for bar, degree in enumerate(bass)),
        ),
        beat * 0.75,
    )


Recipe = tuple[float, Callable[[], Wave]]
"""How loud a sound is at its loudest, and how it is made."""

FOR_TOOLS: dict[str, Recipe] = {
    "chime": (0.4, lambda: echoed(_run((79, 84), 0.09, 0.7))),
    "magic": (0.4, lambda: echoed(_run((72, 76, 79, 81, 84, 88, 91), 0.045, 0.5))),
    "zap": (0.35, lambda: echoed(shaped(tone(1500, 220, 0.28, BRASS, 0.08), fall=3), 0.06)),
    "boom": (0.7, lambda: _thump(120, 0.8, 2.2)),
    "hit": (0.55, lambda: _thump(260, 0.16, 1.4)),
    "whoosh": (0.35, lambda: shaped(hiss(500, 2200, 0.3), 0.13, 3)),
    "splash": (0.4, _splash),
    "coin": (0.3, lambda: _run((88, 93), 0.07, 0.35)),
    "growl": (0.5, _growl),
    "bell": (0.5, lambda: struck(69, 2.2, BRONZE)),
    "drum": (0.6, lambda: mixed(*((at, _thump(170, 0.26, 0.5)) for at in (0, 0.24, 0.36, 0.6)))),
    "horn": (0.45, lambda: echoed(mixed((0, _blown(55, 0.3)), (0.3, _blown(62, 0.8))), 0.2)),
    "melody": (0.4, lambda: echoed(_run((72, 76, 79, 76, 81, 79, 84), 0.15, 0.5, MALLET))),
    "fanfare": (0.55, _fanfare),
}
RECIPES: dict[str, Recipe] = {
    "tap": (0.22, lambda: struck(79, 0.09)),
    "refusal": (0.3, lambda: _run((62, 58), 0.1, 0.22, REED)),
    "step": (0.07, lambda: shaped(hiss(180, 900, 0.07), 0.008)),
    "pop": (0.3, lambda: mixed((0, shaped(tone(330, 880, 0.09))), (0, 0.5 * _thump(240, 0.12, 1)))),
    "gain": (0.25, lambda: _run((76, 79, 84), 0.06, 0.35, MALLET)),
    "warning": (0.22, lambda: _run((70, 70), 0.12, 0.12, REED)),
    "anvil": (0.12, lambda: struck(88, 0.4, BRONZE)),
    **FOR_TOOLS,
    **{f"voice {number}": (0.17, partial(_voice, number)) for number in range(VOICES)},
    **{f"bird {number}": (0.05, partial(_bird, number)) for number in range(BIRDS)},
    "cricket": (0.025, _cricket),
    "rain": (0.16, lambda: _swelling(900, 5200, 0.2)),
    "wind": (0.16, lambda: _swelling(180, 520, 0.8)),
    "water": (0.11, lambda: _swelling(350, 1500, 0.9)),
    **{f"day {number}": (0.16, partial(_tune, number, False)) for number in range(TUNES)},
    **{f"night {number}": (0.13, partial(_tune, number, True)) for number in range(TUNES)},
}


def wave_of(name: str) -> Wave:
    peak, make = RECIPES[name]
    return levelled(make(), peak)
