"""The files that entries are drawn from, and the fingerprint of each setting."""

import os
from dataclasses import asdict
from pathlib import Path

from treereel.digests import file_digest, program_digest, value_digest
from treereel.errors import InputError
from treereel.graphics.theme import THEMES, load_theme
from treereel.project.file import Project, Settings, path_text
from treereel.voice.files import is_voice_name, voice_files

FILE_KEYS = ("data", "test_data", "font", "theme", "words", "voice")


class Inputs:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._digests: dict[Path, str] = {}
        self._seen = [project.file.stat()]

    def located(self, settings: Settings) -> Settings:
        """With paths that lead from the working folder, not from the project file."""
        files = {key: path_text(key, settings[key]) for key in FILE_KEYS if key in settings}
        if files.get("theme", "").lower() in THEMES:
            settings = settings | {"theme": files.pop("theme").lower()}
        if is_voice_name(files.get("voice")):
            del files["voice"]
        return settings | {key: self._project.path(written) for key, written in files.items()}

    def sources(self, located: Settings) -> dict[str, str]:
        """Files count by what they hold and not by where they are, and a theme by its colours."""
        if isinstance(located.get("theme"), Path):
            self._digest("theme", located["theme"])
        theme = asdict(load_theme(str(located.get("theme", "light"))))
        font = theme.pop("font")
        settings = ({"font": font} if font else {}) | located | {"theme": theme}
        if isinstance(voice := settings.get("voice"), Path):
            settings["voice"] = self._voice(voice)
        return {"program": program_digest()} | {
            key: self._digest(key, value) if isinstance(value, Path) else value_digest(value)
            for key, value in settings.items()
        }

    def include(self, path: Path) -> bool:
        return path.exists() and any(os.path.samestat(path.stat(), seen) for seen in self._seen)

    def _voice(self, path: Path) -> dict[str, str]:
        """A model with its settings; or recordings, whose names say which step they are for."""
        folder = path if path.is_dir() else path.parent
        return {
            file.relative_to(folder).as_posix(): self._digest("voice", file) for file in voice_files(path)
        }

    def _digest(self, key: str, path: Path) -> str:
        if path not in self._digests:
            try:
                if not path.is_file():
                    fix = f"Give {', '.join(THEMES)} or" if key == "theme" else "Give"
                    raise InputError(f"{key}: there is no file {path}. {fix} a path from the project file.")
                self._digests[path] = file_digest(path)
                self._seen.append(path.stat())
            except OSError as error:
                raise InputError(f"{key}: {path} cannot be read: {error.strerror}.") from error
        return self._digests[path]
