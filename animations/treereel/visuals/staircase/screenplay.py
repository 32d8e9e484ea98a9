"""Each step splits and slides to its two new means, beside the errors that result."""

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import dot_radius, dots, popping
from treereel.components.legend import Key, legend
from treereel.components.score_curves import ScoreCurves, train_and_test
from treereel.components.screenplay import Screenplay
from treereel.components.stairs import Stairs, stairs_keys, true_curve
from treereel.components.tile import tile
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, between, faded, phase
from treereel.story.timeline import Dial, Moves
from treereel.story.try_it import TryIt
from treereel.visuals.staircase.content import Climb


class StaircaseScreenplay(Screenplay[Climb]):
    def set_stage(self) -> None:
        self.rows_in, self.line_in, self.depth, self.reached = Dial(0), Dial(0), Dial(0), Dial(-1)
        self.crowned, self.ringed, self.asked, self.tested = Dial(0), Dial(0), Dial(0), Dial(0)
        left, right = self.stage.panels(1.15 if self.page.slim else 1.75, 1)
        self._stage_fit(left)
        self._stage_scores(right)

    def lay_out_rows(self) -> Moves:
        moves: Moves = [self.rows_in.to(1, (0, 0.5)), self.line_in.to(1, (0.45, 1))]
        return moves if self.content.folds else [*moves, self.reached.to(0, (0.8, 1))]

    def validate(self) -> Moves:
        return [self.reached.to(0)]

    def bring_test_rows(self) -> Moves:
        return [self.tested.to(1)]

    def deepen(self, position: int) -> Moves:
        return [self.depth.to(position), self.reached.to(position)]

    def crown(self) -> Moves:
        return [
            self.ringed.to(0, (0, 0.2)),
            self.depth.to(self.content.best, (0, 0.75)),
            self.crowned.to(1, (0.7, 1)),
        ]

    def star_best(self) -> Moves:
        return [self.crowned.to(1)]

    def chase(self) -> Moves:
        return [self.depth.to(len(self.content.trees) - 1, (0, 0.7)), self.ringed.to(1, (0.7, 1))]

    def read_off(self) -> Moves:
        return [self.ringed.to(0, (0, 0.3)), self.asked.to(1)]

    def try_it(self) -> TryIt | None:
        words, content = self.words, self.content
        readings = [words.depth(score.depth) for score in content.scores]

        def sentence(depth: float) -> str:
            score, setting = content.scores[int(depth)], readings[int(depth)]
            if content.errors:
                values = content.errors.values(words, int(depth))
                values |= {"train": content.write(score.train["mse"])}
                values |= {"error": content.write(content.errors.unseen[int(depth)])}
                return words.say("try_steps", setting=setting, n=score.leaves, **values)
            return words.say(
                "try_training", setting=setting, n=score.leaves, train=content.write(score.train["mse"])
            )

        slider = self.curves.slider(words.say("depth"), readings, self.depth, keep=content.best)
        return self.offer([slider], sentence, self.depth, held={self.ringed: 0})

    def _stage_fit(self, box: Box) -> None:
        content, pen, query = self.content, self.pen, self.content.query
        test_key = (
            [] if content.test is None else [Key(self.words.say("test_rows"), self.theme.best, marker=1)]
        )
        key, rest = legend(pen, box, stairs_keys(pen) + test_key)
        late = len(key) - 2 * len(test_key)  # a key is a sample and a name
        x_axis = Axis.of_feature(self.words, 0, () if query is None else query).asked_by(
            self.content.trees[-1], 0
        )
        chart = Chart(pen, rest, x_axis, Axis.of_target(self.words))
        self.stairs = stairs = Stairs(chart, content.trees[-1:])
        self.heights = [stairs.heights(tree) for tree in content.trees]
        samples = content.trees[0].samples
        places = chart.scatter(samples.x[content.drawn, 0], samples.y[content.drawn])
        radius = dot_radius(len(places), chart.plot, 8 if len(places) > 30 else 12)
        rings = paths.stamps(paths.marker(0), places[content.chased], 22)

        self.show(key[:late] + chart.grid() + chart.axes())
        self.show(key[late:], fade=self.tested)
        self.show(
            lambda depth: stairs.sticks(between(self.heights, depth), places), self.depth, fade=self.line_in
        )
        self.show(true_curve(chart), fade=self.rows_in)
        self.show(lambda shown: dots(pen, places, radius * popping(places[:, 0], shown)), self.rows_in)
        if content.test is not None:
            spots = chart.scatter(content.test.x[:, 0], content.test.y)

            def test_rows(shown: float) -> Marks:
                return dots(pen, spots, radius * popping(spots[:, 0], shown), self.theme.best, marker=1)

            self.show(test_rows, self.tested, name="test-rows")
        self.show(
            lambda depth, drawn: stairs.marks(between(self.heights, depth), drawn=drawn),
            self.depth,
            self.line_in,
        )
        self.show([Shape(rings, stroke=self.theme.attention, width=5)], fade=self.ringed)
        if query is not None:
            self.show(self._reading, self.asked, self.depth)

    def _stage_scores(self, box: Box) -> None:
        scores, say = self.content.scores, self.words.say
        tiles, rest = box.take_top(130 if box.height > 600 else 70, gap=26)
        train, test = [one.train["mse"] for one in scores], [one.test["mse"] for one in scores if one.test]
        series = train_and_test(self.pen, train, test)
        if errors := self.content.errors:
            series = train_and_test(self.pen, train, errors.unseen, errors.noise, errors.verdict.folds)
        depths = Axis.of_depths(self.words, [score.depth for score in scores])
        self.curves = curves = ScoreCurves(
            self.pen, rest, say("mse_axis"), depths, series, self.content.write
        )

        def readings(depth: float) -> Marks:
            first, second = tiles.columns(1, 1, gap=20)
            steps = self.words.numbers.fixed(scores[round(depth)].leaves, 0)
            marks = tile(self.pen, first, say("depth"), depths.names[round(depth)])
            return marks + tile(self.pen, second, say("steps"), steps, self.theme.fit) + curves.key(depth)

        self.show(curves.frame())
        self.show(curves.bands, self.reached)
        self.show(readings, self.depth)
        self.show(curves.cursor, self.depth, fade=self.line_in)
        self.show(curves.lines, self.reached)
        self.show(lambda grown: curves.star(self.content.best, grown), self.crowned)

    def _reading(self, asked: float, depth: float) -> Marks:
        assert self.content.query is not None
        value = self.content.trees[round(depth)].predict(self.content.query[None])[0]
        return faded(self.stairs.reading(self.content.query[0], value, asked), phase(asked, 0, 0.2))
