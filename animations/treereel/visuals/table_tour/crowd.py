"""The table's rows as dots: they take their targets' colours, part for the test, and meet one guess."""

import math

import numpy as np

from treereel.cart.arrays import Bools
from treereel.components.dots import Palette, dots, popping, target_dots
from treereel.components.pen import Pen
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, between, faded, group, named, phase
from treereel.graphics.paths import Floats
from treereel.visuals.table_tour.content import Tour

PITCH, LARGEST = 18, 14


class Crowd:
    def __init__(self, pen: Pen, box: Box, tour: Tour, gap: float) -> None:
        self.pen, self.palette, self.guess = pen, Palette(pen), tour.root.value
        room = max(box.height // PITCH * ((box.width - gap) // PITCH), 1)
        self.rows_a_dot = math.ceil((len(tour.train) + len(tour.test)) / room)
        random = np.random.RandomState(0)
        self.train, self.test = (
            random.permutation(_spread(values, self.rows_a_dot)) for values in (tour.train, tour.test)
        )
        count = len(self.train) + len(self.test)
        self.lines = max(min(round((count * box.height / box.width) ** 0.5), int(box.height // PITCH)), 1)
        self.radius = min(0.38 * min(box.height / self.lines, box.width * self.lines / count), LARGEST)
        # The test rows begin scattered among the others, which keep their order as they close up.
        hidden = np.zeros(count, bool)
        hidden[random.choice(count, len(self.test), replace=False)] = True
        whole = self._grid(box, count)
        left, right = box.columns(len(tour.train), len(tour.test), gap=gap * bool(len(tour.test)))
        self._train = [whole[~hidden], self._grid(left, len(self.train))]
        self._test = [whole[hidden], self._grid(right, len(self.test))]

    def by_class(self) -> Floats:
        """Places for the training dots, with those that the guess gets right first."""
        return self._train[-1][np.lexsort((self.train, self.train != self.guess)).argsort()]

    @group("crowd")
    def marks(self, last: Floats, shown: float, coloured: float, parted: float, guessed: float) -> Marks:
        """`last` is where the training dots go for the guess. Test dots turn grey as they are hidden."""
        train = between([between(self._train, parted), last], phase(guessed, 0, 0.7))
        test = between(self._test, parted)
        wrong = (self.train != self.guess) & (guessed > 0.85 and self.palette.scale is None)
        known = coloured * (1 - phase(parted, 0.6, 1))
        marks = named(self._dots(train, self.train, shown, coloured, wrong), "training")
        is_covered = len(test) and last[:, 0].max() > self._test[-1][:, 0].min()
        hidden = named(self._dots(test, self.test, shown, known), "test")
        return marks + faded(hidden, 1 - phase(guessed, 0, 0.3) * bool(is_covered))

    def _dots(
        self, places: Floats, values: Floats, shown: float, known: float, wrong: Bools | None = None
    ) -> Marks:
        if not len(values):
            return []
        radii = self.radius * popping(places[:, 0], shown)
        grey = dots(self.pen, places, radii * (1 - known)) if known < 1 else []
        return grey + (
            target_dots(self.pen, self.palette, places, values, radii * known, wrong) if known else []
        )

    def _grid(self, box: Box, count: int) -> Floats:
        """Filled column by column."""
        column, line = np.divmod(np.arange(count), self.lines)
        across = (column + 0.5) / max(math.ceil(count / self.lines), 1)
        return np.column_stack(
            [box.left + across * box.width, box.top + (line + 0.5) / self.lines * box.height]
        )


def _spread(values: Floats, every: int) -> Floats:
    """Evenly through the sorted values, so that the few have the mix of the many."""
    count = math.ceil(len(values) / every)
    chosen: Floats = np.sort(values)[((np.arange(count) + 0.5) * len(values) / max(count, 1)).astype(int)]
    return chosen
