"""Running the command as a user does, on any system."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

RENDER = [sys.executable, str(Path(__file__).parents[2] / "cli.py")]
WINDOWS = sys.platform == "win32"
# Windows sends Ctrl-C to a whole console, so the command gets its own, and a program to press the keys.
KEYBOARD = """
import ctypes, signal, subprocess, sys
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, signal.SIG_IGN)
command = subprocess.Popen(sys.argv[1:], stdout=sys.stdout, stderr=sys.stderr)
if sys.stdin.readline().strip() == "kill":
    command.kill()
else:
    assert ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
sys.exit(command.wait())
"""


def poppler(program, *arguments):
    done = subprocess.run([program, *map(str, arguments)], capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout.decode()


class Ran(NamedTuple):
    status: int
    out: list
    err: str


def render(*arguments, folder=None, **variables):
    """The paths that it prints are given with forward slashes."""
    done = subprocess.run(
        [*RENDER, *arguments], cwd=folder, capture_output=True, encoding="utf-8", env=os.environ | variables
    )
    assert "Traceback" not in done.stderr
    return Ran(done.returncode, done.stdout.replace(os.sep, "/").splitlines(), done.stderr)


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"encoding": "utf-8"}
    if WINDOWS:
        command = [sys.executable, "-c", KEYBOARD, *RENDER, *arguments]
        return subprocess.Popen(command, creationflags=subprocess.CREATE_NO_WINDOW, **pipes)
    return subprocess.Popen([*RENDER, *arguments], start_new_session=True, **pipes)


def stop(process, how):
    """Ctrl-C reaches the workers too; "terminate" and "kill" do not. Gives standard error, once all end."""
    if WINDOWS:
        return process.communicate(how + "\n", timeout=60)[1]
    if how == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    else:
        getattr(process, how)()
    return process.communicate(timeout=60)[1]


def contents(folder="."):
    paths = sorted(Path(folder).rglob("*"))
    return {path.as_posix(): path.read_bytes() for path in paths if path.is_file()}
