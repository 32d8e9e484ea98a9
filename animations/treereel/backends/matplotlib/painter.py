"""A sheet as a matplotlib figure, and the files that matplotlib makes of it."""

import io
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from treereel.backends.matplotlib.hidden_text import HiddenText
from treereel.backends.matplotlib.ink import Ink
from treereel.graphics.frame import Pixels
from treereel.graphics.marks import Sheet, labels
from treereel.story.story import Story

DPI = 128  # a power of two, so that any whole number of pixels is an exact number of inches


def to_pixels(story: Story[Any], sheet: Sheet) -> Pixels:
    with _own_settings():
        canvas = FigureCanvasAgg(paint(story, sheet))
        canvas.draw()  # type: ignore[no-untyped-call]
        return np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]


def to_svg(story: Story[Any], sheet: Sheet) -> bytes:
    file = io.BytesIO()
    about = {
        "Date": None,
        "Creator": None,
        "Title": _printable(story.title),
        "Description": _printable(story.alt),
    }
    with _own_settings():
        paint(story, sheet, searchable="svg").savefig(file, format="svg", metadata=about)
    return file.getvalue()


def to_pdf(story: Story[Any], sheets: Sequence[Sheet]) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    file = io.BytesIO()
    about = {"CreationDate": None, "Creator": "treereel", "Title": story.title, "Subject": story.alt}
    with _own_settings(), PdfPages(file, metadata=about) as pages:
        for sheet in sheets:
            pages.savefig(paint(story, sheet, searchable="pdf"))
    return file.getvalue()


def paint(story: Story[Any], sheet: Sheet, searchable: str = "") -> Figure:
    look, (width, height) = story.look, sheet.pixels
    figure = Figure((width / DPI, height / DPI), DPI, facecolor=look.theme.background)
    inches = width / DPI / sheet.canvas.width
    to_display = Affine2D().scale(inches, -inches).translate(0, height / DPI) + figure.dpi_scale_trans
    figure.add_artist(Ink(sheet.marks, look.typeface, to_display))
    if searchable:
        lines = [label._replace(text=_printable(label.text)) for label in labels(sheet.marks)]
        figure.add_artist(HiddenText(lines, look.typeface, to_display, inches * 72, searchable == "pdf"))
    return figure


def _own_settings() -> AbstractContextManager[None]:
    """matplotlib's defaults, whatever a matplotlibrc or the caller has set."""
    defaults: Any = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    return matplotlib.rc_context(defaults | {"svg.hashsalt": "treereel", "svg.fonttype": "none"})


def _printable(text: str) -> str:
    """XML cannot hold control characters."""
    return "".join(character if character >= " " else " " for character in text)
