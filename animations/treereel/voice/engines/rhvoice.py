"""RHVoice, a program from the system's packages, for Ukrainian."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from treereel.digests import value_digest
from treereel.errors import InputError
from treereel.voice.decoding import decoded
from treereel.voice.files import content_digest
from treereel.voice.speech import Sound

PROGRAM = "RHVoice-test"
INSTALL = (
    "sudo apt install rhvoice rhvoice-ukrainian    # in Debian's non-free section and Ubuntu's multiverse",
    "# or, on any system, use Piper: --voice uk_UA-ukrainian_tts-medium",
)


@dataclass(frozen=True)
class RHVoice:
    voice: str
    files = ()

    @property
    def credit(self) -> str:
        return f"RHVoice, by Olga Yakovleva and others, with the voice {self.voice.title()}"

    def fingerprint(self) -> str:
        """Its voices, dictionaries and settings are files apart, in the usual places beside the program."""
        program = Path(shutil.which(PROGRAM) or "")
        prefix = program.resolve().parent.parent
        folders = prefix / "share/RHVoice", prefix / "etc/RHVoice", Path("/etc/RHVoice")
        files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
        stamps = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        return f"rhvoice {content_digest([program])} {value_digest(stamps)} {self.voice}"

    def load(self) -> None:
        """The program loads the voice anew for each sentence, which takes little time."""

    def speak(self, sentence: str, pace: float) -> Sound:
        with TemporaryDirectory() as folder:
            wave = Path(folder, "sentence.wav")
            command = [PROGRAM, "-p", self.voice, "-r", str(round(100 * pace)), "-o", str(wave)]
            done = subprocess.run(command, input=sentence.encode(), capture_output=True)
            if done.returncode or not wave.is_file():
                why = done.stderr.decode(errors="replace").strip()
                raise InputError(f"RHVoice could not speak as {self.voice} ({why}). Run:\n  {INSTALL[0]}")
            with wave.open("rb") as file:
                return decoded(file, "wav")
