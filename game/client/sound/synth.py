"""The few instruments from which every sound is made. A wave is an array of samples from -1 to 1."""

import numpy as np

RATE = 32000
Wave = np.ndarray
Partials = tuple[tuple[float, float], ...]
"""Each overtone's pitch, as a multiple of the note's, and its strength."""

PURE: Partials = ((1, 1),)
MALLET: Partials = ((1, 1), (4, 0.22), (9.9, 0.04))
GLASS: Partials = ((1, 1), (2, 0.35), (3.01, 0.12), (5.4, 0.06))
BRONZE: Partials = ((0.5, 0.5), (1, 1), (1.19, 0.5), (1.5, 0.3), (2, 0.55), (2.66, 0.25), (4.07, 0.12))
BRASS: Partials = tuple((step, 1 / step**1.3) for step in range(1, 9))
REED: Partials = ((1, 1), (2, 0.25), (3, 0.3), (5, 0.08))
_CLICKLESS = 0.004  # seconds; a wave that starts or stops any faster clicks


def pitch(note: float) -> float:
    """The hertz of a MIDI note."""
    return float(440 * 2 ** ((note - 69) / 12))


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float32) / RATE


def shaped(wave: Wave, attack: float = _CLICKLESS, fall: float = 5.0) -> Wave:
    """It swells for `attack` seconds, and dies away the sooner, the greater `fall` is."""
    share = np.linspace(0, 1, len(wave), dtype=np.float32)
    swell = np.minimum(1, share * len(wave) / RATE / attack)
    result: Wave = wave * swell * np.exp(-fall * share) * np.minimum(1, (1 - share) * 8)
    return result


def tone(start: float, end: float, seconds: float, partials: Partials = PURE, waver: float = 0.0) -> Wave:
    """A steady note that slides from one pitch to another, in hertz."""
    time = clock(seconds)
    hertz = start * (end / start) ** (time / seconds) * (1 + waver * np.sin(time * 38))
    phase = (np.cumsum(hertz, dtype=np.float64) * (2 * np.pi / RATE)).astype(np.float32)
    heard = [(ratio, gain) for ratio, gain in partials if ratio * max(start, end) < RATE / 2]
    return np.sum([gain * np.sin(phase * ratio) for ratio, gain in heard], axis=0)  # type: ignore[no-any-return]


def struck(note: float, seconds: float, partials: Partials = MALLET) -> Wave:
    """A note whose overtones die before it does, as those of anything struck."""
    hertz = pitch(note)
    return mixed(
        *(
            (0, gain * shaped(tone(hertz * ratio, hertz * ratio, seconds), fall=4 + 1.5 * ratio))
            for ratio, gain in partials
            if hertz * ratio < RATE / 2
        )
    )


def hiss(low: float, high: float, seconds: float) -> Wave:
    """Noise between two pitches. Its end meets its start, so it can be looped."""
    count = round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(len(hertz)))
    wave = np.fft.irfft(phases / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 3), count)
    return levelled(wave.astype(np.float32), 1.0)


def mixed(*parts: tuple[float, Wave]) -> Wave:
    """Waves, each from its own moment."""
    starts = [round(moment * RATE) for moment, _ in parts]
    whole = np.zeros(max(at + len(wave) for at, (_, wave) in zip(starts, parts, strict=True)), np.float32)
    for at, (_, wave) in zip(starts, parts, strict=True):
        whole[at : at + len(wave)] += wave
    return whole


def echoed(wave: Wave, delay: float = 0.11) -> Wave:
    return mixed((0, wave), (delay, wave * 0.24), (delay * 2.3, wave * 0.1))


def levelled(wave: Wave, peak: float) -> Wave:
    result: Wave = wave * (peak / np.abs(wave).max())
    return result
