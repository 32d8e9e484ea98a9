"""Every sentence at one loudness, with its peaks held below full scale and its silent ends cut off."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from treereel.voice.speech import RATE, Sound

TARGET = -19.0  # LUFS; from two loudspeakers, mono sound at this level is heard as -16
CEILING = 0.7  # of full scale: AAC and Opus overshoot the peaks that they are given
SILENT = -70.0  # LUFS
HOP = RATE // 200  # the limiter sets a gain every 5 ms
# The two filters of ITU-R BS.1770's K-weighting at 48 kHz, as numerator and denominator.
K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)


def loudness(sound: Sound) -> float:
    """Gated loudness in LUFS, after BS.1770, with the weighting applied to each 100 ms's spectrum."""
    size = RATE // 10
    blocks = _in_blocks(sound, size, at_least=4)
    weights = np.prod([abs(np.fft.rfft(b, size) / np.fft.rfft(a, size)) ** 2 for b, a in K_WEIGHTING], axis=0)
    power = 2 * (abs(np.fft.rfft(blocks)) ** 2 * weights).sum(axis=1) / size**2
    power = sliding_window_view(power, 4).mean(axis=1)
    heard = power[power > 10 ** ((SILENT + 0.691) / 10)]
    if not len(heard):
        return SILENT
    return float(10 * np.log10(heard[heard > heard.mean() / 10].mean()) - 0.691)


def trimmed(sound: Sound) -> Sound:
    """Without what is 40 dB below the peak at either end, but for 50 ms."""
    heard = np.flatnonzero(abs(sound) > abs(sound).max(initial=0) / 100)
    return sound[max(heard[0] - RATE // 20, 0) : heard[-1] + RATE // 20] if len(heard) else sound[:0]


def levelled(sound: Sound) -> Sound:
    for _ in range(2):  # limiting takes away a little loudness, which the second round puts back
        if (level := loudness(sound)) > SILENT:
            sound = _limited(sound * 10 ** ((TARGET - level) / 20))
    return sound


def _limited(sound: Sound) -> Sound:
    """The gain eases down before a peak and up after it, so no wave is cut off."""
    allowed = CEILING / np.maximum(abs(_in_blocks(sound, HOP)).max(axis=1), CEILING)
    lowest = sliding_window_view(np.pad(allowed, 5, "edge"), 7).min(axis=1)
    gain = sliding_window_view(lowest, 5).mean(axis=1)
    smooth = np.interp(np.arange(len(sound)), (np.arange(len(gain)) + 0.5) * HOP, gain)
    return np.asarray(sound * smooth, np.float32)


def _in_blocks(sound: Sound, size: int, at_least: int = 1) -> Sound:
    count = max(-(-len(sound) // size), at_least)
    return np.pad(sound, (0, count * size - len(sound))).reshape(count, size)
