"""What narration needs beyond treereel's own dependencies, and the line that installs it."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec

from treereel.errors import InputError

REQUIREMENTS = {  # by module; pyproject.toml groups them into extras
    "piper": "piper-tts>=1.8",
    "num2words": "num2words>=0.5.14",
    "pyopenjtalk": "pyopenjtalk-plus>=0.4.1.post10",
    "e2k": "e2k>=0.8.1",
    "pymorphy3": "pymorphy3>=2.0.6",
    "pymorphy3_dicts_uk": "pymorphy3-dicts-uk>=2.4.1.1.1663094765",
}


def require(modules: Iterable[str], other_lines: Iterable[str] = ()) -> None:
    """Name all that is missing at once."""
    missing = [REQUIREMENTS[module] for module in dict.fromkeys(modules) if find_spec(module) is None]
    lines = [_pip_line(missing)] * bool(missing) + list(other_lines)
    if lines:
        raise InputError(
            "--narrate needs a speech engine that is not installed. Run:\n  " + "\n  ".join(lines)
        )


def _pip_line(requirements: list[str]) -> str:
    python = subprocess.list2cmdline([sys.executable]) if os.name == "nt" else shlex.quote(sys.executable)
    return f"{python} -m pip install " + " ".join(f'"{requirement}"' for requirement in requirements)
