"""Rectangles, and the ways to divide them."""

from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Box":
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        """The centre's."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        """The centre's."""
        return (self.top + self.bottom) / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        return self.trim(across, across if down is None else down, across, across if down is None else down)

    def trim(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def shift(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def take_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip along the top, and the rest."""
        return self._replace(bottom=self.top + height), self.trim(top=height + gap)

    def take_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip along the bottom, and the rest."""
        return self._replace(top=self.bottom - height), self.trim(bottom=height + gap)

    def columns(self, *weights: float, gap: float = 0) -> list["Box"]:
        return [self._replace(left=a, right=b) for a, b in _divide(self.left, self.right, weights, gap)]

    def rows(self, *weights: float, gap: float = 0) -> list["Box"]:
        return [self._replace(top=a, bottom=b) for a, b in _divide(self.top, self.bottom, weights, gap)]

    def panels(self, *weights: float, gap: float = 56) -> list["Box"]:
        """Side by side, unless the box is taller than it is wide."""
        if self.width >= self.height:
            return self.columns(*weights, gap=gap)
        return self.rows(*weights, gap=gap / 2)

    def grid(self, rows: int, columns: int, gap: float = 0) -> list["Box"]:
        """Equal cells, in reading order."""
        return [
            cell for row in self.rows(*[1] * rows, gap=gap) for cell in row.columns(*[1] * columns, gap=gap)
        ]

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def nudged_into(self, bounds: "Box") -> "Box":
        across = max(bounds.left - self.left, 0) or min(bounds.right - self.right, 0)
        return self.shift(across, max(bounds.top - self.top, 0) or min(bounds.bottom - self.bottom, 0))

    def towards(self, other: "Box", share: float) -> "Box":
        return Box(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


def _divide(start: float, end: float, weights: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    unit = (end - start - gap * (len(weights) - 1)) / sum(weights)
    spans = []
    for weight in weights:
        spans.append((start, start + weight * unit))
        start += weight * unit + gap
    return spans
