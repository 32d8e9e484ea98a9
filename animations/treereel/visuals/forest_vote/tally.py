"""Where the votes fall: a lane for each class, or a number line with their average."""

import math

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import Palette, target_dots
from treereel.components.pen import BODY, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group, named
from treereel.graphics.paths import Floats
from treereel.graphics.swarm import swarm
from treereel.story.timeline import eased

LOWEST_LANE, LARGEST_PITCH, COUNT_ROOM = 38, 36, 80


class Tally:
    places: Floats  # of every vote
    radius: float

    def __init__(self, pen: Pen, box: Box, votes: Floats) -> None:
        self.pen, self.box, self.votes, self.palette = pen, box, votes, Palette(pen)

    def frame(self) -> Marks:
        raise NotImplementedError

    def readings(self, landed: int) -> Marks:
        """For the first votes."""
        raise NotImplementedError

    @group("tally/votes")
    def falling(self, starts: Floats, flown: Floats) -> Marks:
        """Each vote on its way from its start, as its share `flown` goes to 1."""
        places = starts + (self.places - starts) * eased(flown)[:, None]
        return target_dots(self.pen, self.palette, places, self.votes, self.radius * (flown > 0))


class ClassTally(Tally):
    def __init__(self, pen: Pen, box: Box, votes: Floats) -> None:
        """If the classes outnumber the lanes, the last lane takes all those with the fewest votes."""
        super().__init__(pen, box, votes)
        counts = np.bincount(votes.astype(np.intp), minlength=len(pen.words.dataset.classes or ()))
        room = max(int(box.height / LOWEST_LANE), 2)
        wanted = len(counts) if len(counts) <= 3 else max(int(np.count_nonzero(counts)), 2)
        own = np.sort(np.argsort(-counts, kind="stable")[: wanted if wanted <= room else room - 1]).tolist()
        self.names = [*map(pen.words.class_name, own), *[pen.words.say("other_category")] * (wanted > room)]
        self.lane_of = np.array([own.index(vote) if vote in own else len(own) for vote in votes.tolist()])
        self.lanes = box.rows(*[1] * len(self.names), gap=6)
        self.name_room = min(max(pen.width(name, SMALL) for name in self.names), box.width / 3.5)
        left, height = box.left + self.name_room + 30 + COUNT_ROOM, self.lanes[0].height - 8
        longest = int(np.bincount(self.lane_of).max())

        def pitch_of(lines: int) -> float:
            return min((box.right - 10 - left) / math.ceil(longest / lines), height / lines, LARGEST_PITCH)

        lines = max(range(1, 20), key=pitch_of)
        pitch, turn = pitch_of(lines), (self.lane_of[:, None] == self.lane_of).cumsum(axis=1).diagonal() - 1
        middles = np.array([lane.y for lane in self.lanes])[self.lane_of]
        across, down = (
            left + (turn // lines + 0.5) * pitch,
            middles + (turn % lines - (lines - 1) / 2) * pitch,
        )
        self.places, self.radius = np.column_stack([across, down]), pitch * 0.36

    @group("tally")
    def frame(self) -> Marks:
        pen, marks = self.pen, Marks()
        for name, lane in zip(pen.shorten_apart(self.names, self.name_room), self.lanes, strict=True):
            marks += [pen.card(lane), *named([pen.text(name, lane.left + 18, lane.y, align="left")], "name")]
        return marks

    @group("tally/count")
    def readings(self, landed: int) -> Marks:
        counts = np.bincount(self.lane_of[:landed], minlength=len(self.lanes)).tolist()
        x, size = self.box.left + self.name_room + 18 + COUNT_ROOM, min(BODY + 6, self.lanes[0].height - 6)
        return [
            self.pen.text(str(count), x, lane.y, size, bold=True, align="right")
            for count, lane in zip(counts, self.lanes, strict=True)
        ]


class NumberTally(Tally):
    def __init__(self, pen: Pen, box: Box, votes: Floats) -> None:
        super().__init__(pen, box, votes)
        self.chart = Chart(pen, box, Axis.of_numbers(votes, pen.words.target_axis), None)
        across, plot = self.chart.across(votes), self.chart.plot
        offsets, self.radius = swarm(across, plot.height - 8, 10)
        self.places = np.column_stack([across, plot.y + offsets])

    @group("tally")
    def frame(self) -> Marks:
        return [Shape(paths.rectangles(self.chart.plot), self.pen.theme.panel), *self.chart.axes()]

    @group("tally/average")
    def readings(self, landed: int) -> Marks:
        if not landed:
            return []
        pen, plot, mean = self.pen, self.chart.plot, float(self.votes[:landed].mean())
        x, text = float(self.chart.across(mean)), pen.words.say("mean_is", value=pen.words.outcome(mean))
        line = Shape(paths.line(x, plot.top, x, plot.bottom), stroke=pen.theme.attention, width=5)
        return [line, *pen.pill(text, x, plot.top - 14, within=self.box.trim(top=-40))]
