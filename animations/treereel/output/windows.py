"""What replacing a file takes on Windows, and the standard library does not offer."""

import ctypes
import os
import sys
import time
from ctypes import wintypes
from pathlib import Path

from treereel.errors import InputError

assert sys.platform == "win32"

_DELETE, _OPEN_EXISTING, _DACL = 0x10000, 3, 4
_READ, _WRITE = 0x80000000, 0x40000000
_ACCESS_DENIED, _IN_USE = 5, (32, 33, 1224)  # a sharing violation, a lock violation, a mapped file
_MAX_PATH = 248  # for a folder; a file gets 12 more
_TRIES, _PAUSE = 10, 0.1  # a virus scanner or an indexer lets go within moments

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = wintypes.HANDLE
_security = ctypes.WinDLL("advapi32", use_last_error=True)


def refuse_if_held(path: Path) -> None:
    for _ in range(_TRIES):
        code = _open_alone(path)
        if code == _ACCESS_DENIED or (not code and not os.access(path, os.W_OK)):
            raise InputError(f"{path} is read-only, or not yours to change. Unprotect it or move it away.")
        if code not in _IN_USE:
            return
        time.sleep(_PAUSE)
    raise InputError(f"{path} is open in another program, such as a player. Close it there, then run again.")


def _open_alone(path: Path) -> int:
    """The error code from opening it with no sharing, or 0."""
    access = wintypes.DWORD(_READ | _WRITE | _DELETE)
    handle = _kernel.CreateFileW(str(path), access, 0, None, _OPEN_EXISTING, 0, None)
    if handle == wintypes.HANDLE(-1).value:
        return ctypes.get_last_error()
    _kernel.CloseHandle(wintypes.HANDLE(handle))
    return 0


def copy_access_list(old: Path, new: Path) -> None:
    size = wintypes.DWORD()
    _security.GetFileSecurityW(str(old), _DACL, None, 0, ctypes.byref(size))
    descriptor = ctypes.create_string_buffer(size.value)
    if not (
        _security.GetFileSecurityW(str(old), _DACL, descriptor, size, ctypes.byref(size))
        and _security.SetFileSecurityW(str(new), _DACL, descriptor)
    ):
        raise ctypes.WinError(ctypes.get_last_error())


def is_about_length(error: OSError) -> bool:
    """Unless long paths are switched on, Windows says of one that it does not exist."""
    if not isinstance(error, FileNotFoundError) or not error.filename:
        return False
    return len(str(Path(os.fsdecode(error.filename)).absolute())) >= _MAX_PATH
