"""Narrators: from sentences to speech, by an engine or from an author's recordings."""

import hashlib
import marshal
import os
import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from treereel.cache import open_cache
from treereel.errors import InputError
from treereel.voice.decoding import decoded
from treereel.voice.engines import Engine, rhvoice
from treereel.voice.engines.openjtalk import OpenJTalk
from treereel.voice.engines.piper import Piper
from treereel.voice.extras import require
from treereel.voice.files import CONTAINERS, OTHER_VOICES, content_digest, is_voice_name, recordings_in
from treereel.voice.loudness import levelled, trimmed
from treereel.voice.phrases import phrases
from treereel.voice.speech import RATE, Line, Sound, Speech
from treereel.voice.spelling import speller_for
from treereel.voice.spelling.speller import Speller

DEFAULT_VOICES = {"en": "en_US-ljspeech-medium", "ja": "mei", "uk": "natalia"}
SLOWEST, FASTEST = 0.7, 1.5  # beyond these paces the voices are hard to follow
MOST_THREADS = 3  # each takes up to 200 MB while it speaks


class Narrator:
    """It can be pickled for a worker, and a line sounds the same whatever was spoken before it."""

    @property
    def files(self) -> tuple[Path, ...]:
        """The author's own, which no output may replace."""
        raise NotImplementedError

    def key(self, line: Line) -> str:
        """For a cache: in one version of treereel, equal keys mean equal speech. No model is loaded."""
        raise NotImplementedError

    def speak(self, line: Line) -> Speech:
        raise NotImplementedError

    def notices(self, lines: Sequence[Line]) -> list[str]:
        """What will not be heard. Raises InputError if nothing would be."""
        raise NotImplementedError

    def load(self) -> None:
        """Fetch and load the voice now. Before a fork, this saves each worker from doing so."""

    def speak_all(self, lines: Sequence[Line]) -> list[Speech]:
        """The voice is loaded only if the cache lacks a line."""
        if not (cache := open_cache()):
            return self._speak_on_threads(lines)
        keys = [f"speech {self.key(line)}" for line in lines]
        known = {key: Speech(*marshal.loads(kept)) for key in keys if (kept := cache.get(key))}
        if new := {key: line for key, line in zip(keys, lines, strict=True) if key not in known}:
            for key, speech in zip(new, self._speak_on_threads(list(new.values())), strict=True):
                known[key] = speech
                cache.put(key, marshal.dumps((str(speech.spoken), speech.pcm, speech.credit)))
            cache.trim()
        return [known[key] for key in keys]

    def _speak_on_threads(self, lines: Sequence[Line]) -> list[Speech]:
        self.load()
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
        try:
            return list(pool.map(self.speak, lines))
        finally:
            pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Synthetic(Narrator):
    engine: Engine
    speller: Speller
    pace: float

    @property
    def files(self) -> tuple[Path, ...]:
        return self.engine.files

    def key(self, line: Line) -> str:
        spoken = self.speller.spell(line.text)
        said = self._fingerprint, spoken, self.speller.respell(spoken)
        return hashlib.sha256(ascii(said).encode()).hexdigest()

    def speak(self, line: Line) -> Speech:
        self.load()
        spoken, parts = self.speller.spell(line.text), [np.zeros(0, np.float32)]
        for pause, phrase in phrases(self.speller.respell(spoken)):
            parts.append(np.zeros(round(pause / self.pace * RATE), np.float32))
            parts.append(levelled(trimmed(self.engine.speak(phrase, self.pace))))
        return _speech(spoken, np.concatenate(parts), self.engine.credit)

    def notices(self, lines: Sequence[Line]) -> list[str]:
        lost = dict.fromkeys(symbol for line in lines for symbol in self.speller.unspoken(line.text))
        advice = "Give each a reading under [readings] in a --words file."
        return [f"The voice leaves out {' '.join(lost)}. {advice}"] if lost else []

    def load(self) -> None:
        self.engine.load()

    @cached_property
    def _fingerprint(self) -> str:
        return f"{self.engine.fingerprint()} {self.engine.credit} {self.speller.code} {self.pace}"


@dataclass(frozen=True)
class Recordings(Narrator):
    folder: Path
    language: str

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self._by_name.values())

    def key(self, line: Line) -> str:
        file = self._file(line)
        recording = (file.suffix, content_digest([file])) if file else None
        return hashlib.sha256(ascii((recording, str(line.text))).encode()).hexdigest()

    def speak(self, line: Line) -> Speech:
        if not (path := self._file(line)):
            return Speech("", b"")
        try:
            with path.open("rb") as file:
                sound = decoded(file, CONTAINERS[path.suffix.lower()])
        except (OSError, ValueError) as error:
            raise InputError(f"The recording {path} cannot be used: {error}.") from error
        return _speech(" ".join(line.text.split()), levelled(trimmed(sound)), "")

    def notices(self, lines: Sequence[Line]) -> list[str]:
        missing = [line.id for line in lines if line.text and not self._file(line)]
        if missing and not any(map(self._file, lines)):
            raise InputError(
                f"--voice {self.folder} holds no recording of these steps. Name a file after each, "
                f"as in {missing[0]}.wav: {', '.join(missing)}."
            )
        return [f"{self.folder} has no recording for {', '.join(missing)}: left silent."] * bool(missing)

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for file in recordings_in(self.folder):
            name = file.relative_to(self.folder).with_suffix("").as_posix().casefold()
            if found.setdefault(name, file) != file:
                raise InputError(f"{found[name]} and {file} are recordings of one step. Keep one of them.")
        return found

    def _file(self, line: Line) -> Path | None:
        folders = (f"{self.language}/{line.visual}/", f"{line.visual}/", f"{self.language}/", "")
        names = ((folder + line.id).casefold() for folder in folders)
        return next((self._by_name[name] for name in names if name in self._by_name), None)


def narrator_for(
    language: str,
    voice: str | Path | None = None,
    speed: float = 1,
    readings: Mapping[str, str] | None = None,
) -> Narrator:
    """Checks that all it needs is there, but loads and downloads nothing yet."""
    if isinstance(voice, Path) and voice.is_dir():
        return Recordings(voice, language)
    speller = speller_for(language, readings or {})
    if voice is None and speller.code not in DEFAULT_VOICES:
        raise InputError(
            f"--narrate has no voice of its own for '{language}'. Give --voice with one of Piper's, "
            "such as de_DE-thorsten-medium, or with a folder of recordings."
        )
    engine = _engine(voice or DEFAULT_VOICES[speller.code], speller)
    return Synthetic(engine, speller, min(max(speed, SLOWEST), FASTEST))


def _engine(voice: str | Path, speller: Speller) -> Engine:
    if not is_voice_name(voice) and not (Path(voice).suffix.lower() == ".onnx" and Path(voice).is_file()):
        raise InputError(
            f"--voice {voice} is not a voice's name, an .onnx file or a folder. Name a Piper voice, "
            f"such as {DEFAULT_VOICES['en']}, or one of {', '.join(OTHER_VOICES)}."
        )
    name = voice.lower() if isinstance(voice, str) else ""
    language = OTHER_VOICES.get(name) or Piper(voice).language
    if language not in ("", speller.code):
        raise InputError(
            f"--voice {voice} speaks '{language}', but the sentences are in '{speller.code}'. "
            "Change --voice or --lang."
        )
    if name not in OTHER_VOICES:
        require(["piper", *speller.modules])
        return Piper(voice)
    if language == "ja":
        require(["pyopenjtalk", *speller.modules])
        return OpenJTalk()
    require(speller.modules, () if shutil.which(rhvoice.PROGRAM) else rhvoice.INSTALL)
    return rhvoice.RHVoice(name)


def _speech(spoken: str, sound: Sound, credit: str) -> Speech:
    return Speech(spoken, np.round(sound * (2**15 - 1)).astype("<i2").tobytes(), credit)
