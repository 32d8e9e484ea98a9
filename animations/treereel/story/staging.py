"""An animation laid out: layers of marks that follow dials, and the timeline that turns them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Sheet, faded, named
from treereel.story.timeline import Dial, Settings, Timeline


class Layer(NamedTuple):
    draw: Callable[..., Marks]  # from the dials' values, and nothing else that changes
    dials: Sequence[Dial]
    fade: Dial | None
    name: str  # the group that its marks belong to

    def opacity(self, settings: Settings) -> float:
        return 1.0 if self.fade is None else settings[self.fade]

    def values(self, settings: Settings) -> list[float]:
        return [settings[dial] for dial in self.dials]

    def marks(self, settings: Settings) -> Marks:
        opacity = self.opacity(settings)
        return named(faded(self.draw(*self.values(settings)), opacity), self.name) if opacity > 0 else []


@dataclass(frozen=True)
class Staging:
    canvas: Box
    pixels: tuple[int, int]
    layers: Sequence[Layer]  # from the back
    timeline: Timeline

    def of_step(self, step: str) -> "Staging":
        """The layers and timeline that play a step. In a lesson they change from part to part."""
        return self

    def sheet(self, step: str, progress: float = 1) -> Sheet:
        """The picture at a moment of a step's motion; by default, as the step leaves it."""
        own = self.of_step(step)
        settings = own.timeline.at(step, progress)
        return Sheet(self.canvas, self.pixels, [m for layer in own.layers for m in layer.marks(settings)])
