"""The knife travels, the curve grows, and the winner becomes a root."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from treereel.components.screenplay import Screenplay
from treereel.components.tree_plan import BARE, BRIEF, FULL, POSTER, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, faded, labels, moved, phase
from treereel.story.staging import Layer
from treereel.story.timeline import Dial, Moves, gliding
from treereel.story.try_it import Grip, Reveal, Slider, TryIt
from treereel.visuals.threshold_sweep.content import Rival, Sweep
from treereel.visuals.threshold_sweep.gain_curve import GainCurve
from treereel.visuals.threshold_sweep.ledger import Ledger
from treereel.visuals.threshold_sweep.rows_panel import RowsPanel
from treereel.visuals.threshold_sweep.score_table import ScoreTable

MOST_TRIED = 118  # cuts that a student can try, besides the best


class ThresholdSweepScreenplay(Screenplay[Sweep]):
    def set_stage(self) -> None:
        left, right = self.stage.panels(0.72 if self.page.slim else 1.15, 1, gap=64)
        self.panel = RowsPanel(self.pen, left, self.content)
        self.stops = self.panel.track.stops
        self.knife, self.reached = Dial(self.stops[0]), Dial(self.stops[0])
        self.rows_in, self.uncut, self.cut, self.workings = Dial(0), Dial(0), Dial(0), Dial(0)
        self.faults = {0: Dial(0), 1: Dial(0)}  # by branch
        self.sums, self.crowned, self.flown, self.opened = Dial(1), Dial(0), Dial(0), Dial(0)
        self.replaced, self.told = Dial(0), Dial(1)  # a student who tries it is not told the scores
        height = (
            ScoreTable.height(self.content, right.height * 0.55)
            if self.content.tabled
            else Ledger.height(self.content)
        )
        below, above = right.take_bottom(height, gap=24)
        self._stage_rows()
        self._stage_curve(above)
        (self._stage_table if self.content.tabled else self._stage_ledger)(below)
        self._stage_stump(right)
        if self.content.rival:
            self._stage_rival(right, self.content.rival)

    def lay_out_rows(self) -> Moves:
        return [self.rows_in.to(1, (0, 0.8)), self.uncut.to(1, (0.7, 1))]

    def first_cut(self) -> Moves:
        return [self.cut.to(1, (0, 0.7)), self.workings.to(1, (0.6, 1))]

    def move_to(self, candidate: int) -> Moves:
        travel = [dial.to(self.stops[candidate], easing=gliding) for dial in (self.knife, self.reached)]
        return [*travel, *self._faults_fade()]

    def find_fault(self, branch: int) -> Moves:
        return [self.faults[branch].to(1)]

    def crown(self) -> Moves:
        back = self.knife.to(self.stops[self.content.scan.best], (0, 0.7))
        return [back, self.crowned.to(1, (0.7, 1)), *self._faults_fade()]

    def become_root(self) -> Moves:
        clearing = [dial.to(0, (0, 0.2)) for dial in (self.sums, self.workings, self.crowned)]
        return [*clearing, self.flown.to(1, (0.15, 0.55)), self.opened.to(1, (0.5, 1))]

    def give_way(self) -> Moves:
        return [self.replaced.to(1)]

    def try_it(self) -> TryIt | None:
        stops, scan, words = self.stops, self.content.scan, self.words
        tried = np.arange(len(stops))
        if len(stops) > MOST_TRIED:
            tried = np.union1d(stops.searchsorted(np.linspace(stops[0], stops[-1], MOST_TRIED)), [scan.best])
        readings = [words.question(scan.question(self.panel.track.at(stop))) for stop in stops[tried]]
        poor = np.flatnonzero(~np.isin(tried, scan.ties))
        grips = [
            Grip(box, (plot.left + stops[tried] * plot.width).tolist())
            for box, plot in (
                (self.panel.box, self.panel.area),
                (self.curve.chart.box, self.curve.chart.plot),
            )
        ]
        start, best = int(poor[len(poor) // 8]) if len(poor) else 0, int(tried.searchsorted(scan.best))
        slider = Slider(
            words.say("try_slider"), readings, {self.knife: stops[tried].tolist()}, start, grips, [best]
        )
        held = dict.fromkeys([self.told, self.crowned, self.flown, self.opened, self.replaced], 0)
        return self.offer(
            [slider],
            self._verdict,
            self.knife,
            self.told,
            held=held | {self.sums: 1, self.workings: 1},
            reveal=Reveal(words.say("try_reveal"), {self.told: 1, self.crowned: 1}),
            trail=Layer(self._tried, [self.knife, self.told], None, "tried"),
        )

    def _verdict(self, place: float, told: float) -> str:
        words, sweep, at = self.words, self.content, self.panel.track.at(place)

        def about(key: str, cut: int) -> str:
            question, score = words.question(sweep.scan.question(cut)), sweep.write(sweep.scores[cut])
            return words.say(
                f"{'numbers' if sweep.numeric else 'classes'}_{key}", question=question, score=score
            )

        best = words.say("try_found") if at in sweep.scan.ties else about("try_best", sweep.scan.best)
        return words.sentences(about("try", at), best if told else "")

    def _tried(self, place: float, told: float) -> Marks:
        """A cut that has been tried leaves its score behind."""
        row = self.table.line(self.panel.track.at(place)) if self.content.tabled else []
        return [] if told else self.curve.footprint(place) + row

    def _faults_fade(self) -> Moves:
        return [dial.to(0, (0, 0.08)) for dial in self.faults.values()]

    def _stage_rows(self) -> None:
        panel = self.panel
        self.show(panel.legend + panel.ground())
        self.show(panel.tints, self.knife, fade=self.cut)
        self.show(panel.chart.grid() + panel.chart.axes(x_text=not panel.chart.x.names))
        if panel.chart.x.names:
            self.show(panel.category_names, self.knife)
        if self.content.numeric:
            self.show(panel.errors, self.knife, self.cut, fade=self.uncut)
        self.show(panel.knife, self.knife, self.cut)
        for branch, fault in self.faults.items():
            self.show(lambda place, branch=branch: panel.spotlight(place, branch), self.knife, fade=fault)
        self.show(panel.rows, self.rows_in)
        if self.content.numeric:  # over the rows, which would hide them
            self.show(panel.means, self.knife, self.cut, fade=self.uncut)
        self.show(lambda place: panel.group_names(place) + panel.question(place), self.knife, fade=self.cut)

    def _stage_curve(self, box: Box) -> None:
        self.curve = curve = GainCurve(self.pen, box, self.content, self.panel.chart.x, self.panel.track)
        self.show(curve.frame(), fade=self.sums)
        self.show(
            lambda reached, told: faded(curve.curve(reached), told),
            self.reached,
            self.told,
            fade=self.workings,
        )
        self.show(curve.cursor, self.knife, fade=self.workings)
        self.show(curve.winner, self.crowned)

    def _stage_ledger(self, box: Box) -> None:
        ledger = Ledger(self.pen, box, self.content)
        self.show(lambda shown: faded(ledger.before(), shown), self.uncut, fade=self.sums)
        after = lru_cache(1)(ledger.after)
        self.show(lambda place: after(self.panel.track.at(place)), self.knife, fade=self.workings)
        for branch, fault in self.faults.items():
            self.show(ledger.spotlight(branch), fade=fault)

    def _stage_table(self, box: Box) -> None:
        self.table = table = ScoreTable(self.pen, box, self.content)

        def row_at(place: float) -> float:
            return float(np.interp(place, self.stops, np.arange(len(self.stops))))

        def highlight(place: float, crowned: float) -> Marks:
            wins = self.panel.track.at(place) in self.content.scan.ties
            return table.highlight(row_at(place), mix(self.theme.attention, self.theme.best, crowned * wins))

        def filled(reached: float, place: float, told: float) -> Marks:
            return table.filled(row_at(reached) + 1) if told else table.line(self.panel.track.at(place))

        self.show(table.header(), fade=self.sums)
        self.show(highlight, self.knife, self.crowned, fade=self.workings)
        self.show(filled, self.reached, self.knife, self.told, fade=self.workings)

    def _stage_stump(self, box: Box) -> None:
        plan = TreePlanner(self.pen, self.content.stump).plan(box, POSTER + FULL + BRIEF + BARE)
        view, root = TreeView(self.pen, plan), plan.boxes[0]
        pill = self.panel.question(self.stops[self.content.scan.best])
        (start,) = labels(pill)

        def fly(flown: float, opened: float) -> Marks:
            """A copy of the winning question crosses over and turns into the root's card."""
            copy = moved(pill, (root.x - start.x) * flown, (root.top + 32 - start.y) * flown)
            return faded(copy, 1 - phase(opened, 0, 0.15)) if flown else []

        def grow(opened: float, replaced: float) -> Marks:
            marks = view.marks(lambda _: 0.4 + 0.6 * phase(opened, 0.25, 1)) + view.halo(plan.tree.root)
            return faded(marks, phase(opened, 0.1, 0.3) * (1 - phase(replaced, 0, 0.35)))

        self.show(grow, self.opened, self.replaced)
        self.show(fly, self.flown, self.opened)

    def _stage_rival(self, box: Box, rival: Rival) -> None:
        pen = replace(self.pen, words=rival.words)
        strip, rest = box.take_top(38, gap=8)
        view = TreeView(pen, TreePlanner(pen, rival.stump).plan(rest, POSTER + FULL + BRIEF + BARE))
        marks = [pen.heading(self.words.say("rival_heading"), strip), *view.marks()]
        marks += view.halo(rival.stump.root, colour=self.theme.best)
        self.show(lambda replaced: faded(marks, phase(replaced, 0.45, 1)), self.replaced, name="rival")
