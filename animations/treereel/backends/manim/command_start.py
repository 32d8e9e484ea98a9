"""How the command imports Manim. It owns its process, so it may take liberties that a library may not.

Most of Manim's start-up goes on features that no scene here uses, and a manim.cfg in the
folder, even a malformed one, is no business of the command's.
"""

import sys
from configparser import ConfigParser
from functools import reduce
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec, module_from_spec
from typing import Any

UNUSED = "scipy.spatial.transform"  # for turning in space
# In an order in which each finds the names that it takes from the package.
USED = (
    "_config",
    "utils.commands",
    "constants",
    "mobject.mobject",
    "mobject.types.vectorized_mobject",
    "animation.animation",
    "camera.camera",
    "scene.scene",
)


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
    """Only Manim's own modules see the stand-in. Asking for any other name imports the rest."""
    spec = find_spec("manim")
    assert spec is not None
    package = sys.modules["manim"] = module_from_spec(spec)
    vars(package)["__version__"] = version("manim")
    stand_ins: dict[str, Any] = {} if UNUSED in sys.modules else {UNUSED: Deferred(UNUSED)}
    sys.modules.update(stand_ins)
    read, ConfigParser.read = ConfigParser.read, lambda *_: []  # type: ignore[method-assign]
    try:
        for module in (import_module(f"manim.{name}") for name in USED):
            vars(package).update({name: getattr(module, name) for name in module.__all__})
    finally:
        ConfigParser.read = read  # type: ignore[method-assign]
        for name in stand_ins:
            del sys.modules[name]

    def find_in_the_rest(name: str) -> Any:
        assert spec.loader is not None
        del vars(package)["__getattr__"]
        spec.loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = find_in_the_rest
