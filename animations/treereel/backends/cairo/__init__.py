"""Marks as cairo paints them: for the frames of a video, and for stills that equal them."""

import cairo
import numpy as np

from treereel.backends.cairo.coats import Coater
from treereel.backends.cairo.stencil import Context
from treereel.graphics.colours import rgb
from treereel.graphics.frame import Pixels
from treereel.graphics.marks import Sheet
from treereel.story.story import Look

VERSION = cairo.cairo_version_string()


def context_on(pixels: Pixels) -> Context:
    height, width = pixels.shape[:2]
    return cairo.Context(cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height))


def to_pixels(look: Look, sheet: Sheet) -> Pixels:
    pixels = np.empty((*sheet.pixels[::-1], 4), dtype=np.uint8)
    context = context_on(pixels)
    context.set_source_rgb(*rgb(look.theme.background)[::-1])
    context.paint()
    coater = Coater(look.typeface, sheet.pixels[0] / sheet.canvas.width, sheet.pixels)
    for stencil, colour, opacity in coater.coats(sheet.marks):
        stencil.paint(context, colour, opacity)
    context.get_target().flush()
    return pixels
