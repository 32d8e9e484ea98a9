"""Text as shaped outlines, from font files alone: the system's fonts play no part."""

import unicodedata
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from treereel.errors import InputError
from treereel.graphics.marks import Label, Mark, Shape
from treereel.graphics.paths import EMPTY, Curves
from treereel.text.direction import END_ISOLATE, ISOLATE, levels, visual_order

FONTS = Path(__file__).parent.parent / "resources" / "fonts"
Point = tuple[float, float]


class _OutlinePen:
    """Collects a glyph's contours as cubic curves; the method names are the font tools' pen protocol."""

    def __init__(self) -> None:
        self.curves: list[tuple[Point, Point, Point, Point]] = []
        self.here: Point = (0, 0)

    def moveTo(self, point: Point) -> None:
        self.here = point

    def lineTo(self, end: Point) -> None:
        self.curveTo(self.here, end, end)

    def qCurveTo(self, handle: Point, end: Point) -> None:
        first, second = (((x + 2 * handle[0]) / 3, (y + 2 * handle[1]) / 3) for x, y in (self.here, end))
        self.curveTo(first, second, end)

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self.curves.append((self.here, first, second, end))
        self.here = end

    def closePath(self) -> None:
        """HarfBuzz has already drawn the closing line."""


class Font:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._outlines: dict[int, Curves] = {}

    @cached_property
    def shaper(self) -> hb.Font:
        try:
            face = hb.Face(hb.Blob(self.path.read_bytes()))
        except OSError as error:
            raise InputError(f"--font {self.path}: {error.strerror}. Give a .ttf or .otf file.") from error
        if not face.glyph_count:
            raise InputError(f"--font {self.path} is not a font. Give a .ttf or .otf file.")
        return hb.Font(face)

    def covers(self, character: str) -> bool:
        glyph = self.shaper.get_nominal_glyph(ord(character))
        # Bitmap emoji fonts map characters to glyphs that have no outline.
        return bool(glyph) and (character.isspace() or len(self.outline(glyph or 0)) > 0)

    def outline(self, glyph: int) -> Curves:
        """In ems, with y growing downwards from the baseline."""
        if glyph not in self._outlines:
            pen = _OutlinePen()
            self.shaper.draw_glyph_with_pen(glyph, pen)
            curves = np.array(pen.curves, dtype=np.float64).reshape(-1, 4, 2)
            self._outlines[glyph] = curves * (1, -1) / self.shaper.face.upem
        return self._outlines[glyph]


class Run(NamedTuple):
    """A stretch of text in one font and direction. Distances are in ems from the start of the line."""

    text: str
    font: Font
    start: float
    end: float
    glyphs: tuple[tuple[int, float, float], ...]
    clusters: tuple[int, ...]  # where in the text each glyph's letters start


@cache
def _shipped(bold: bool) -> tuple[Font, ...]:
    weight = "Bold" if bold else "Regular"
    matplotlib = find_spec("matplotlib")  # located, not imported: measuring text must stay quick
    assert matplotlib is not None and matplotlib.origin is not None
    symbols = Path(matplotlib.origin).parent / f"mpl-data/fonts/ttf/DejaVuSans{'-Bold' * bold}.ttf"
    return Font(FONTS / f"NotoSans-{weight}.ttf"), Font(symbols), Font(FONTS / f"NotoSansJP-{weight}.otf")


class Typeface:
    """The author's font, if any, followed by the shipped ones for the characters that it lacks."""

    def __init__(self, own: Path | None = None) -> None:
        self._own = (Font(own),) if own else ()
        self.runs = lru_cache(maxsize=16384)(self._runs)
        self.outline = lru_cache(maxsize=512)(self._outline)
        self._font_for = cache(self._find_font)

    def __reduce__(self) -> tuple[type["Typeface"], tuple[Path, ...]]:
        """Another process opens the fonts for itself."""
        return Typeface, tuple(font.path for font in self._own)

    def shape(self, mark: Mark) -> Shape:
        """Any mark as outlines."""
        return mark.shape(self.outline(mark.text, mark.bold)) if isinstance(mark, Label) else mark

    def width(self, text: str, size: float, bold: bool = False) -> float:
        runs = self.runs(text, bold)
        return runs[-1].end * size if runs else 0.0

    def _outline(self, text: str, bold: bool) -> Curves:
        glyphs = (
            np.add(run.font.outline(g), (x, y)) for run in self.runs(text, bold) for g, x, y in run.glyphs
        )
        return np.concatenate([EMPTY, *glyphs])

    def _find_font(self, character: str, bold: bool) -> Font | None:
        return next((font for font in self._own + _shipped(bold) if font.covers(character)), None)

    def _runs(self, text: str, bold: bool) -> tuple[Run, ...]:
        chosen: list[tuple[Font, int, str]] = []
        line = "".join(
            " " if unicodedata.category(character) in ("Cc", "Zl", "Zp") else character
            for character in unicodedata.normalize("NFC", text)
        )
        for character, level in zip(line, levels(line), strict=True):
            if character in (ISOLATE, END_ISOLATE):
                continue
            font = self._font_for(character, bold)
            invisible = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
            is_accent = unicodedata.combining(character) > 0
            if chosen and (invisible or (is_accent and chosen[-1][0].covers(character))):
                font = chosen[-1][0]
            if font is not None:
                chosen.append((font, level, character))
            elif not invisible:
                raise InputError(
                    f"No font has the character '{character}' (U+{ord(character):04X}) in '{text[:40]}'. "
                    "Pass --font FILE with a font that has it, or rename it with --label."
                )
        pieces = [
            ("".join(character for *_, character in members), font, level)
            for (font, level), members in groupby(chosen, key=lambda entry: entry[:2])
        ]
        runs: list[Run] = []
        for at in visual_order([level for *_, level in pieces]):
            runs.append(_shape(*pieces[at], runs[-1].end if runs else 0.0))
        return tuple(runs)


def _shape(text: str, font: Font, level: int, start: float) -> Run:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = "und"  # otherwise HarfBuzz takes it from the machine's locale
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer, {"tnum": True})  # digits of one width, so that counters do not jitter
    em, x = font.shaper.face.upem, start
    glyphs = []
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((info.codepoint, x + place.x_offset / em, -place.y_offset / em))
        x += place.x_advance / em
    return Run(text, font, start, x, tuple(glyphs), tuple(info.cluster for info in buffer.glyph_infos))
