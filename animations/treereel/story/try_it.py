"""The live picture that a page offers after its video: layers whose dials a student turns.

A page holds each layer's marks for every position of the controls that the layer depends on, so a layer
should follow as few controls as it can.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treereel.graphics.box import Box
from treereel.story.staging import Layer
from treereel.story.timeline import Dial, Settings


class Grip(NamedTuple):
    """A part of the picture in which a drag moves a slider."""

    box: Box
    places: Sequence[float]  # on the canvas, for each position of the slider
    upwards: bool = False  # the places are heights


@dataclass(frozen=True, eq=False)
class Slider:
    name: str
    readings: Sequence[str]  # what each position is called
    turns: Mapping[Dial, Sequence[float]]  # each dial's value at each position
    start: int = 0
    grips: Sequence[Grip] = ()
    keep: Sequence[int] = ()  # positions that stay if a page has no room for all


class Reveal(NamedTuple):
    """A button that turns dials while it is pressed in."""

    name: str
    turns: Mapping[Dial, float]


class Fork(NamedTuple):
    """The position of a slider picks a branch, which is another fork or an outcome."""

    slider: Slider
    picks: Sequence[int]  # a branch for each position
    branches: "Sequence[Fork | int]"


class Lookup(NamedTuple):
    """A dial that depends on many sliders at once, such as the leaf that a row reaches."""

    dial: Dial
    values: Sequence[float]  # for each outcome
    fork: Fork | int


@dataclass(frozen=True, kw_only=True)
class TryIt:
    canvas: Box
    layers: Sequence[Layer]
    settings: Settings  # of the dials that no control turns
    sliders: Sequence[Slider]
    hint: str  # what to do, shown until something is moved
    sentence: Callable[..., str]  # what the picture shows, from the values of `told_from`
    told_from: Sequence[Dial]
    reveal: Reveal | None = None
    lookup: Lookup | None = None
    chosen: Dial | None = None  # with this, one slider is offered at a time, and it holds that one's index
    trail: Layer | None = None  # drawn for each position that the first slider has been in
