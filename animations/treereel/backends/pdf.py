"""Many pages of text as a PDF. Each glyph's outline is stored once, in a Type 3 font.

matplotlib would repeat the outline for every letter, which is too slow and large for worksheets and handouts.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from treereel.graphics.colours import rgb
from treereel.graphics.marks import CAP_HEIGHT, Label, Mark, Shape, Sheet
from treereel.graphics.paths import Curves, contour_starts, rectangles
from treereel.story.story import Story
from treereel.text.typeface import Font, Run, Typeface

POINTS_A_PIXEL = 72 / 128  # as in the figures' own PDFs
EM, CODES = 1000, 255  # glyph units; glyphs to a font, from code 1
# Poppler takes a Type 3 font's first glyph to be half an em wide, and finds words and lines by that size.
GAUGE = EM // 2
BATCH = 100  # the most entries in one section of a character map
Glyph = tuple[Font, int, str]  # its number in the font, and the text that it stands for


def to_pdf(story: Story[Any], sheets: Sequence[Sheet]) -> bytes:
    file, lettering = _File(), _Lettering(story.look.typeface)
    ground = story.look.theme.background
    contents = [file.stream(_content(sheet, ground, lettering)) for sheet in sheets]
    fonts = " ".join(f"/F{at} {font}" for at, font in enumerate(lettering.fonts(file)))
    opacities = sorted({_percent(mark) for sheet in sheets for mark in sheet.marks if mark.opacity < 1})
    states = " ".join(f"/A{percent} << /CA {percent / 100} /ca {percent / 100} >>" for percent in opacities)
    resources = file.add(f"<< /Font << {fonts} >> /ExtGState << {states} >> >>")
    tree = file.ahead(len(sheets))
    pages = [
        file.add(
            f"<< /Type /Page /Parent {tree} /Resources {resources} /Contents {content} /MediaBox "
            f"[0 0 {sheet.pixels[0] * POINTS_A_PIXEL:.2f} {sheet.pixels[1] * POINTS_A_PIXEL:.2f}] >>"
        )
        for sheet, content in zip(sheets, contents, strict=True)
    ]
    file.add(f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(pages)}] >>")
    root = file.add(f"<< /Type /Catalog /Pages {tree} /Lang {_string(story.words.language.code)} >>")
    about = file.add(f"<< /Creator (treereel) /Title {_string(story.title)} /Subject {_string(story.alt)} >>")
    return file.finished(f"/Root {root} /Info {about}")


class _File:
    """Numbered objects. Adding one returns a reference to it."""

    def __init__(self) -> None:
        self._objects: list[bytes] = []

    def ahead(self, others: int) -> str:
        return f"{len(self._objects) + others + 1} 0 R"

    def add(self, body: str | bytes) -> str:
        self._objects.append(body.encode() if isinstance(body, str) else body)
        return self.ahead(-1)

    def stream(self, text: str) -> str:
        packed = zlib.compress(text.encode())
        return self.add(
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (len(packed), packed)
        )

    def finished(self, trailer: str) -> bytes:
        data, table = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"), ["0000000000 65535 f \n"]
        for number, body in enumerate(self._objects, 1):
            table.append(f"{len(data):010} 00000 n \n")
            data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        ending = f"trailer\n<< /Size {len(table)} {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
        return bytes(data) + f"xref\n0 {len(table)}\n{''.join(table)}{ending}".encode()


class _Lettering:
    def __init__(self, typeface: Typeface) -> None:
        self._typeface = typeface
        self._codes: dict[Glyph, int] = {}
        self.line = cache(self._line)

    def fonts(self, file: _File) -> list[str]:
        glyphs = list(self._codes)
        return [_font(file, glyphs[at : at + CODES]) for at in range(0, len(glyphs), CODES)]

    def _line(self, text: str, bold: bool) -> str:
        """The operators that set it at a size of 1, with every glyph where the shaper put it."""
        parts, current, pen, rise = ["0 Ts ["], -1, 0.0, 0.0
        for run in self._typeface.runs(text, bold):
            for (glyph, x, y), letters in zip(run.glyphs, _letters(run), strict=True):
                font, code = divmod(
                    self._codes.setdefault((run.font, glyph, letters), len(self._codes)), CODES
                )
                if (font, y) != (current, rise):
                    parts.append(f"] TJ /F{font} 1 Tf {-y:z.3f} Ts [")
                    current, rise = font, y
                back = round((pen - x) * EM)
                parts.append(f"{back or ''}<{code + 1:02x}>")
                pen += (_advance(run.font, glyph) - back) / EM
        return "".join(parts).replace("><", "").replace("[] TJ ", "") + "] TJ"


def _letters(run: Run) -> list[str]:
    """A ligature stands for several, and the further glyphs of one letter for none."""
    starts = sorted(set(run.clusters))
    spans = {start: run.text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)}
    return [spans.pop(start, "") for start in run.clusters]


@cache
def _advance(font: Font, glyph: int) -> int:
    return round(float(font.shaper.get_glyph_h_advance(glyph) * EM / font.shaper.face.upem))


def _font(file: _File, glyphs: Sequence[Glyph]) -> str:
    procedures, widths, bounds = ["/g0 " + file.stream(f"{GAUGE} 0 0 0 0 0 d1")], [GAUGE], []
    for code, (font, glyph, _) in enumerate(glyphs, 1):
        outline = font.outline(glyph) * (EM, -EM)
        points = outline.reshape(-1, 2) if len(outline) else np.zeros((1, 2))
        bounds.append([*np.floor(points.min(axis=0)), *np.ceil(points.max(axis=0))])
        widths.append(_advance(font, glyph))
        drawing = f"{_path(outline, 1)} f" if len(outline) else ""
        procedures.append(f"/g{code} " + file.stream(f"{widths[-1]} 0 {_whole(bounds[-1])} d1\n{drawing}"))
    box = [*np.min(bounds, axis=0)[:2], *np.max(bounds, axis=0)[2:]]
    names = " ".join(f"/g{code}" for code in range(len(widths)))
    return file.add(
        f"<< /Type /Font /Subtype /Type3 /FontBBox [{_whole(box)}] /FontMatrix [{1 / EM} 0 0 {1 / EM} 0 0] "
        f"/FirstChar 0 /LastChar {len(glyphs)} /Widths [{_whole(widths)}] "
        f"/Encoding << /Type /Encoding /Differences [0 {names}] >> /CharProcs << {' '.join(procedures)} >> "
        f"/ToUnicode {file.stream(_character_map(glyphs))} >>"
    )


def _character_map(glyphs: Sequence[Glyph]) -> str:
    """So that the text can be searched, copied and read aloud."""
    pairs = [
        f"<{code:02x}> <{(text or chr(0x200B)).encode('utf-16-be').hex()}>"
        for code, (*_, text) in enumerate(glyphs, 1)
    ]
    batches = (pairs[at : at + BATCH] for at in range(0, len(pairs), BATCH))
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <00> <ff> endcodespacerange",
        *(line for batch in batches for line in (f"{len(batch)} beginbfchar", *batch, "endbfchar")),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines)


def _content(sheet: Sheet, ground: str, lettering: _Lettering) -> str:
    scale = sheet.pixels[0] * POINTS_A_PIXEL / sheet.canvas.width
    start = f"{scale:.5f} 0 0 {-scale:.5f} 0 {sheet.pixels[1] * POINTS_A_PIXEL:.2f} cm 1 J 1 j"
    paper = Shape(rectangles([sheet.canvas.inset(-1)]), ground)
    return "\n".join([start, *(_painted(mark, lettering) for mark in (paper, *sheet.marks))])


def _painted(mark: Mark, lettering: _Lettering) -> str:
    if mark.opacity < 1:
        return f"q /A{_percent(mark)} gs {_painted(mark._replace(opacity=1), lettering)} Q"
    if isinstance(mark, Label):
        size, along, below = mark.size, -mark.length / 2, CAP_HEIGHT * mark.size / 2
        turn = f"{size} 0 0 {-size}" if mark.upright else f"0 {-size} {-size} 0"
        x, y = (mark.x + along, mark.y + below) if mark.upright else (mark.x + below, mark.y - along)
        line = f"BT {turn} {x:.2f} {y:.2f} Tm {lettering.line(mark.text, mark.bold)} ET"
        return f"{_colour(mark.colour)} rg {line}" if mark.text else ""
    if not len(mark.curves) or not (mark.fill or mark.stroke):
        return ""
    fill = f"{_colour(mark.fill)} rg " if mark.fill else ""
    stroke = f"{_colour(mark.stroke)} RG {mark.width:.2f} w " if mark.stroke else ""
    return f"{fill}{stroke}{_path(mark.curves, 2)} {'B' if fill and stroke else 'f' if fill else 'S'}"


def _percent(mark: Mark) -> int:
    return round(100 * mark.opacity)


def _path(curves: Curves, decimals: int) -> str:
    parts = []
    for starts, (a, b, c, d) in zip(contour_starts(curves), curves.round(decimals).tolist(), strict=True):
        move = f"{a[0]} {a[1]} m " if starts else ""
        is_straight = a == b and c == d
        parts.append(
            move + (f"{d[0]} {d[1]} l" if is_straight else f"{b[0]} {b[1]} {c[0]} {c[1]} {d[0]} {d[1]} c")
        )
    return "\n".join(parts)


@cache
def _colour(colour: str) -> str:
    return " ".join(f"{part:.3f}" for part in rgb(colour))


def _whole(numbers: Sequence[float]) -> str:
    return " ".join(str(int(number)) for number in numbers)


def _string(text: str) -> str:
    return f"<feff{text.encode('utf-16-be').hex()}>"
