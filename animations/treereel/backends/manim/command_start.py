"""How the command imports Manim. It owns its process, so it may take liberties that a library may not.

Half of Manim's start-up goes on libraries for features that no scene here uses, and a manim.cfg in the
folder, even a malformed one, is no business of the command's.
"""

import sys
from configparser import ConfigParser
from functools import reduce
from importlib import import_module
from typing import Any

UNUSED = ("scipy.spatial.transform", "networkx", "bs4")  # for turning in space, graphs and code listings


class Deferred:
    """Stands for a module, or a name in it, and imports the real one when it is first put to work."""

    def __init__(self, module: str, *names: str) -> None:
        self._module, self._names = module, names

    def __getattr__(self, name: str) -> "Deferred":
        if name.startswith("_"):
            raise AttributeError(name)
        return Deferred(self._module, *self._names, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._real()(*args, **kwargs)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._real())

    def _real(self) -> Any:
        return reduce(getattr, self._names, import_module(self._module))


def import_lean_manim() -> None:
    """Only Manim's own modules see the stand-ins, and their features still work."""
    stand_ins: dict[str, Any] = {name: Deferred(name) for name in UNUSED if name not in sys.modules}
    sys.modules.update(stand_ins)
    read, ConfigParser.read = ConfigParser.read, lambda *_: []  # type: ignore[method-assign]
    try:
        import_module("manim")
    finally:
        ConfigParser.read = read  # type: ignore[method-assign]
        for name in stand_ins:
            del sys.modules[name]
