"""Which files a --voice stands for. Nothing heavy is imported here: a build's check reads this too."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

PIPER_NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-(x_low|low|medium|high)")
OTHER_VOICES = {"mei": "ja", "natalia": "uk", "anatol": "uk", "marianna": "uk", "volodymyr": "uk"}
CONTAINERS = {  # FFmpeg's name for each kind of recording
    ".wav": "wav",
    ".flac": "flac",
    ".aiff": "aiff",
    ".aif": "aiff",
    ".m4a": "m4a",
    ".mp3": "mp3",
    ".ogg": "ogg",
    ".opus": "ogg",
    ".aac": "aac",
}
DEEPEST = 2  # folders for a language and for a visual


def is_voice_name(value: object) -> bool:
    """Anything else is a path. A folder that has a voice's name is written as ./natalia."""
    return isinstance(value, str) and (value.lower() in OTHER_VOICES or bool(PIPER_NAME.fullmatch(value)))


def settings_file(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def voice_files(path: Path) -> list[Path]:
    return recordings_in(path) if path.is_dir() else [path, settings_file(path)]


def recordings_in(folder: Path) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        deepest = len(Path(parent).relative_to(folder).parts) == DEEPEST
        folders[:] = [name for name in folders if not deepest and not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(file for file in found if file.suffix.lower() in CONTAINERS and file.is_file())


def content_digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
