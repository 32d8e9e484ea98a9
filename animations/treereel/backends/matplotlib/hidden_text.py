"""Real text, unseen, over the drawn outlines: vector files can then be searched, copied and read aloud."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Transform

from treereel.graphics.marks import CAP_HEIGHT, Label
from treereel.text.typeface import Typeface


class HiddenText(Artist):
    def __init__(
        self, labels: Sequence[Label], typeface: Typeface, to_display: Transform, points: float, embeds: bool
    ) -> None:
        """`points` is the size of a canvas unit. A format that `embeds` its fonts needs one for each run."""
        super().__init__()
        self._labels, self._typeface, self._to_display = labels, typeface, to_display
        self._points, self._embeds = points, embeds

    def draw(self, renderer: RendererBase) -> None:
        style = renderer.new_gc()
        style.set_alpha(0)
        height = renderer.get_canvas_width_height()[1]
        for label in self._labels:
            runs = [
                (run.text, run.start, run.font.path) for run in self._typeface.runs(label.text, label.bold)
            ]
            for text, start, file in runs if self._embeds else [(label.text, 0.0, None)]:
                along, below = start * label.size - label.length / 2, CAP_HEIGHT * label.size / 2
                offset = (along, below) if label.upright else (below, -along)
                x, y = self._to_display.transform((label.x + offset[0], label.y + offset[1]))
                font = FontProperties(family=["Noto Sans"], size=label.size * self._points, fname=file)
                angle = 0 if label.upright else 90
                renderer.draw_text(style, x, height - y if renderer.flipy() else y, text, font, angle)
        style.restore()
