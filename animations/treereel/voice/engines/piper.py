"""Piper's neural voices, by name or from a file."""

import ctypes
import json
import logging
import os
import sys
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from treereel.errors import InputError
from treereel.voice.decoding import resampled
from treereel.voice.files import content_digest, settings_file
from treereel.voice.speech import Sound

CREDITS = {"en_US-ljspeech-medium": ", trained by Bryce Beattie on the LJ Speech data set (public domain)"}


@dataclass(frozen=True)
class Piper:
    voice: str | Path  # a name in Piper's collection, or an .onnx file

    @property
    def credit(self) -> str:
        name = self.voice.stem if isinstance(self.voice, Path) else self.voice
        return f"Piper voice {name}{CREDITS.get(name, '')}"

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.voice, settings_file(self.voice)) if isinstance(self.voice, Path) else ()

    @property
    def language(self) -> str:
        """Empty if a file does not say."""
        if isinstance(self.voice, str):
            return self.voice.partition("_")[0]
        stated = _settings(self.voice).get("language")
        return str(stated.get("family", "")) if isinstance(stated, dict) else ""

    def fingerprint(self) -> str:
        model = self._model()
        voice = content_digest([model, settings_file(model)])
        return f"piper {version('piper-tts')} {version('onnxruntime')} {voice}"

    def load(self) -> None:
        self._loaded()

    def speak(self, sentence: str, pace: float) -> Sound:
        from piper import PhonemeType, SynthesisConfig

        voice = self._loaded()
        if voice.config.phoneme_type == PhonemeType.TEXT:  # such a voice has learnt small letters only
            sentence = sentence.lower()
        # Without its noise Piper gives the same samples on every run.
        steady = SynthesisConfig(
            length_scale=voice.config.length_scale / pace,
            noise_scale=0,
            noise_w_scale=0,
            normalize_audio=False,
        )
        try:
            chunks = [chunk.audio_float_array for chunk in voice.synthesize(sentence, steady)]
        except ImportError as error:  # for a few languages Piper has extras of its own
            raise InputError(f"--voice {self.voice} needs the Python package {error.name}.") from error
        _give_back_memory()
        return resampled(np.concatenate([np.zeros(0, np.float32), *chunks]), voice.config.sample_rate)

    def _loaded(self) -> Any:
        model = self._model()
        return _load(model, *(file.stat().st_mtime_ns for file in (model, settings_file(model))))

    def _model(self) -> Path:
        model = self.voice if isinstance(self.voice, Path) else _downloaded(self.voice)
        _settings(model)  # refuses a model that has lost them
        return model


def _give_back_memory() -> None:
    """glibc keeps what the model frees, in pieces that fit no later sentence: a gigabyte over a lesson."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def voices_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("TREEREEL_VOICES") or user_cache_path("treereel", appauthor=False) / "voices")


def _downloaded(name: str) -> Path:
    """The model takes its place last and whole, so a download that breaks off leaves nothing to trust."""
    from filelock import FileLock
    from piper.download_voices import download_voice

    model = voices_folder() / f"{name}.onnx"
    if model.is_file():
        return model
    try:
        model.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(model.with_suffix(".lock")), TemporaryDirectory(dir=model.parent) as scratch:
            if not model.is_file():  # another process may have fetched it meanwhile
                logging.getLogger("treereel").warning(
                    f"Note: Downloading the voice {name} from huggingface.co to {model.parent}, this once."
                )
                draft = Path(scratch, model.name)
                download_voice(name, draft.parent)
                _load.__wrapped__(draft)
                settings_file(draft).replace(settings_file(model))
                draft.replace(model)
    except (OSError, HTTPException, InputError) as error:
        why = "it arrived damaged" if isinstance(error, InputError) else error
        raise InputError(
            f"The voice {name} could not be downloaded to {model.parent}: {why}. Check the name at "
            "https://huggingface.co/rhasspy/piper-voices, or fetch its .onnx and .onnx.json files "
            "yourself and give --voice FILE.onnx."
        ) from error
    return model


def _settings(model: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(settings_file(model).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"The Piper voice {model} needs its settings beside it, as {settings_file(model).name}. "
            "That file is missing or damaged."
        ) from error


@cache
def _load(model: Path, *_changed: int) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    settings, options = _settings(model), onnxruntime.SessionOptions()
    # Sentences run side by side instead, so that the samples cannot depend on the number of cores.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest sentence
    options.enable_mem_pattern = False  # and this, a plan for every length of sentence
    try:
        session = onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
        return PiperVoice(session, PiperConfig.from_dict(settings))
    except Exception as error:  # onnxruntime's errors share no other base
        raise InputError(
            f"{model} is damaged, or is not a Piper voice. Delete it or fetch it again."
        ) from error
