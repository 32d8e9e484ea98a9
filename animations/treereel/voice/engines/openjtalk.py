"""Open JTalk, with the Japanese voice that comes with it."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version

import numpy as np

from treereel.voice.decoding import resampled
from treereel.voice.speech import Sound


@dataclass(frozen=True)
class OpenJTalk:
    credit = 'HTS Voice "Mei", © 2009-2013 Nagoya Institute of Technology, MMDAgent Project Team, CC BY 3.0'
    files = ()

    def fingerprint(self) -> str:
        return f"open jtalk {version('pyopenjtalk-plus')}"

    def load(self) -> None:
        with redirect_stdout(sys.stderr):  # it prints a remark if onnxruntime is absent
            import_module("pyopenjtalk")

    def speak(self, sentence: str, pace: float) -> Sound:
        import pyopenjtalk

        # Its guess at 何 needs onnxruntime, and the sound must not depend on what else is installed.
        labels = pyopenjtalk.extract_fullcontext(sentence, predict_nani=False)
        if not labels:
            return np.zeros(0, np.float32)
        samples, rate = pyopenjtalk.synthesize(labels, pace)
        return resampled((samples / 2**15).astype(np.float32), rate)
