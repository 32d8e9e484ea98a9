"""A live picture as data: the marks of each layer, for each position of the controls that it follows."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from treereel.backends.web.drawing import Drawing, packed
from treereel.story.staging import Layer
from treereel.story.timeline import Dial, Settings
from treereel.story.try_it import Fork, Slider, TryIt
from treereel.text.typeface import Typeface

MOST_POSITIONS = 120
Knob = list[Mapping[Dial, float]]  # the dials' values at each position


def live_data(layouts: Sequence[TryIt], typeface: Typeface, room: int) -> str | None:
    """A live picture in each of a page's layouts, packed into `room` bytes with the positions that fit."""
    most = min(max(len(slider.readings) for slider in layouts[0].sliders), MOST_POSITIONS)
    while True:
        drawing = Drawing(typeface)
        lives = [_Live(layout, most) for layout in layouts]
        pictures = [live.picture(drawing) for live in lives]
        data = packed({**lives[0].controls(), "pictures": pictures, "drawing": drawing.tables()})
        if len(data) <= room:
            return data
        if most <= 2:
            return None
        most = max(int(most * 0.85 * room / len(data)), 2)


class _Live:
    """Knobs are the sliders, then the reveal button, the choice of a slider, and the lookup's outcome."""

    def __init__(self, offer: TryIt, most: int) -> None:
        self.offer = offer
        self.kept = {slider: _kept(slider, most) for slider in offer.sliders}
        reveal, chosen, lookup = offer.reveal, offer.chosen, offer.lookup
        self.knobs: list[Knob] = [
            [{dial: float(values[at]) for dial, values in slider.turns.items()} for at in kept]
            for slider, kept in self.kept.items()
        ]
        self.knobs += [
            [{}, reveal.turns] if reveal else [{}],
            [{chosen: index} for index in range(len(offer.sliders))] if chosen else [{}],
            [{lookup.dial: value} for value in lookup.values] if lookup else [{}],
        ]

    def controls(self) -> dict[str, Any]:
        offer = self.offer
        return {
            "sliders": [
                {
                    "name": one.name,
                    "readings": [one.readings[at] for at in kept],
                    "start": kept.index(one.start),
                }
                for one, kept in self.kept.items()
            ],
            "sizes": list(map(len, self.knobs)),
            "reveal": offer.reveal.name if offer.reveal else "",
            "oneAtATime": offer.chosen is not None,
            "fork": self._fork(offer.lookup.fork) if offer.lookup else 0,
            "hint": offer.hint,
            "sentence": self._table(
                offer.told_from, lambda settings: offer.sentence(*(settings[d] for d in offer.told_from))
            ),
        }

    def picture(self, drawing: Drawing) -> dict[str, Any]:
        def table(layer: Layer) -> dict[str, Any]:
            dials = [*layer.dials, *filter(None, [layer.fade])]
            return self._table(dials, lambda settings: drawing.add(layer.marks(settings)))

        offer = self.offer
        return {
            "canvas": [offer.canvas.width, offer.canvas.height],
            "layers": list(map(table, offer.layers)),
            "trail": table(offer.trail) if offer.trail else None,
            "grips": [
                {
                    "slider": index,
                    "box": np.round(grip.box).tolist(),
                    "places": np.round(np.asarray(grip.places)[kept], 1).tolist(),
                    "upwards": grip.upwards,
                }
                for index, (slider, kept) in enumerate(self.kept.items())
                for grip in slider.grips
            ],
        }

    def _table(self, dials: Sequence[Dial], cell: Callable[[Settings], object]) -> dict[str, Any]:
        """A cell for each combination of the knobs that turn these dials; the last knob runs fastest."""
        turning = [at for at, knob in enumerate(self.knobs) if not knob[-1].keys().isdisjoint(dials)]
        cells = []
        for positions in product(*(self.knobs[at] for at in turning)):
            settings = Settings(self.offer.settings)
            for turns in positions:
                settings.update(turns)
            cells.append(cell(settings))
        return {"knobs": turning, "cells": cells}

    def _fork(self, fork: Fork | int) -> object:
        if isinstance(fork, int):
            return fork
        return {
            "slider": self.offer.sliders.index(fork.slider),
            "picks": [int(fork.picks[at]) for at in self.kept[fork.slider]],
            "branches": list(map(self._fork, fork.branches)),
        }


def _kept(slider: Slider, most: int) -> list[int]:
    count = len(slider.readings)
    spread = np.linspace(0, count - 1, min(count, most)).round().astype(int).tolist()
    return sorted({*spread, slider.start, *slider.keep})
