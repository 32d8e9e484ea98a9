"""The colours of a picture, by role: built in, or from an author's TOML file."""

import re
import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from treereel.errors import InputError, suggest
from treereel.graphics.colours import contrast, mix, readable


@dataclass(frozen=True)
class Theme:
    background: str
    panel: str
    grid: str
    text: str
    quiet: str
    classes: tuple[str, ...]
    attention: str  # the threshold being tried, a row's path
    best: str  # the winner, and test rows
    fit: str  # the model's prediction, and training rows
    font: Path | None = None

    @property
    def neutral(self) -> str:
        """For rows and branches that carry no meaning of their own."""
        return mix(self.grid, self.quiet, 0.45)

    def of_class(self, index: int) -> str:
        return self.classes[index % len(self.classes)]

    def tint(self, colour: str, strength: float = 0.16) -> str:
        return mix(self.background, colour, strength)

    def of_share(self, share: float) -> str:
        """The colour scale for a numeric target, from its least (0) to its greatest (1) value."""
        share = min(max(share, 0.0), 1.0)
        if share < 0.7:
            return self.tint(self.fit, 0.18 + 0.82 * share / 0.7)
        return mix(self.fit, self.text, 0.6 * (share - 0.7) / 0.3)

    def on(self, ground: str) -> str:
        """The colour for text written on a filled shape."""
        return readable(max(self.text, self.background, key=lambda ink: contrast(ink, ground)), ground)


# fmt: off
THEMES = {
    "light": Theme(
        "#FFFFFF", "#F4F6FA", "#DDE2EB", "#16202E", "#566174",
        ("#2B6CD4", "#D8403A", "#0B8F99", "#B0429E", "#8A5A2B", "#6F8F12", "#D9701A", "#33415C", "#E06C9F",
         "#7D1233", "#2E9BD6", "#4A5410"),
        "#E5A800", "#178A4C", "#6D4AD6",
    ),
    "dark": Theme(
        "#0F1520", "#182131", "#2A3548", "#EEF2F8", "#A3AEC0",
        ("#63A1FF", "#FF7A70", "#3CCFD6", "#E58AD8", "#C99A68", "#B2CF4E", "#FFA04D", "#C5D0E6", "#FFB3D1",
         "#E0507A", "#A5E3FF", "#8A9A3C"),
        "#FFCB3D", "#4AD489", "#B39BFF",
    ),
}
# fmt: on


def load_theme(name: str) -> Theme:
    """A built-in theme, or a file that overrides one."""
    if name in THEMES:
        return THEMES[name]
    path = Path(name)
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"--theme {name}: {error.strerror}. Give light, dark or a .toml file.") from error
    except ValueError as error:
        raise InputError(
            f"{name} is not a valid theme file: {error}. Correct it and save as UTF-8."
        ) from error
    base = str(settings.pop("base", "light"))
    if base not in THEMES:
        raise InputError(f"{name}: base '{base}' is not a built-in theme. {suggest(base, THEMES)}")
    return _override(THEMES[base], {key: _setting(path, key, value) for key, value in settings.items()})


def _setting(path: Path, key: str, value: object) -> Any:
    known = [field.name for field in fields(Theme)]
    if key not in known:
        raise InputError(f"{path}: unknown key '{key}'. {suggest(key, ['base', *known], listed=11)}")
    if key == "font":
        return path.parent / str(value)
    if key != "classes":
        return _colour(path, key, value)
    if not isinstance(value, list) or not value:
        raise InputError(f'{path}: classes must be a list of colours, such as ["#2B6CD4", "#D8403A"].')
    return tuple(_colour(path, key, colour) for colour in value)


def _colour(path: Path, key: str, value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9A-Fa-f]{3}){1,2}", value):
        raise InputError(f'{path}: {key} = {value!r} is not a colour. Write it like "#2B6CD4".')
    return (value if len(value) == 7 else "#" + "".join(digit * 2 for digit in value[1:])).upper()


def _override(base: Theme, given: dict[str, Any]) -> Theme:
    """Roles that the author left out follow the new background, so that text stays readable."""
    derived: dict[str, Any] = {}
    if ground := given.get("background"):
        text = given.get("text", readable(base.text, ground))
        panel = given.get("panel", mix(ground, text, 0.05))
        derived = {
            "panel": panel,
            "grid": mix(ground, text, 0.15),
            "text": readable(text, panel),
            "quiet": readable(base.quiet, panel),
        }
    if colours := given.get("classes"):
        spare = tuple(colour for colour in base.classes[len(colours) :] if colour not in colours)
        given = given | {"classes": colours + spare}
    return replace(base, **derived | given)
