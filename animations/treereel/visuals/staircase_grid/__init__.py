"""The same staircase at several depths, side by side."""

from dataclasses import dataclass
from functools import partial

from treereel.cart import depth_scores, limit_depth
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.cross_validation import Folds, Validator
from treereel.story.facts import depth_facts, prediction_facts, tree_facts
from treereel.story.story import Story
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
from treereel.story.verdict_words import (
    depth_choice,
    error_reading,
    judged_depth_facts,
)
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.staircase_grid.content import Grid
from treereel.visuals.staircase_grid.figure import draw

MOST_PANELS = 12


@dataclass(frozen=True, kw_only=True)
class StaircaseGrid(TreeVisual, Figure):
    name = "staircase-grid"
    summary = "A regression tree's staircase at each depth, on shared axes."
    example = "--dataset ice-cream --depths 1,2,5 -o steps.svg"
    default_dataset = "wave"
    only_task = "regression"
    without = NOT_WITH_DEPTHS

    depths: opt.Depths = tuple(range(9))
    query: opt.Query = ()
    folds: Folds = "auto"

    def story(self) -> Story[Grid]:
        if len(self.depths) > MOST_PANELS:
            raise InputError(f"--depths names {len(self.depths)} panels, but {MOST_PANELS} fit. Name fewer.")
        study = self.study(axes=1, prefer=self.query)
        tree = study.tree_to(self.depths)
        depths = self.depths
        if (
            depths is StaircaseGrid.depths and tree.depth < len(depths) - 1
        ):  # deeper panels would all be alike
            depths = depths[: tree.depth + 1]
            study.notices.append(f"The tree stops growing at depth {tree.depth}, so the panels do too.")
        scores = depth_scores(tree, depths, study.test)
        write = study.words.numbers.apart([max(score.train["mse"] for score in scores)])
        row = study.query(self.query) if self.query else None
        words = study.words
        drawn = study.drawn(most=600 if len(scores) <= 4 else 300)
        validator = Validator.of(study, self.folds)
        verdict = validator.judge_scores(tree, scores) if validator.can_judge else None
        grid = Grid([limit_depth(tree, depth) for depth in depths], scores, drawn, row, write, verdict)
        caption = _caption(words, grid)
        facts = {"tree": partial(tree_facts, study.dataset, tree), "depths": depth_facts(scores)}
        facts |= judged_depth_facts(scores, verdict, scores) if verdict else {}
        facts |= {} if row is None else {"prediction": prediction_facts(study.dataset, tree, row)}
        alt = words.say("alt", target=words.target, feature=words.feature(0), n=len(scores))
        title = words.say("title" if scores[0].leaves < scores[-1].leaves else "title_one")
        return self.tell(
            study,
            grid,
            draw=draw,
            caption=caption,
            alt=words.sentences(alt, caption),
            facts=facts,
            title=title,
        )


def _caption(words: Words, grid: Grid) -> str:
    first, last = grid.scores[0], grid.scores[-1]
    if first.leaves == last.leaves:
        return words.say("one", n=last.leaves)
    start, end = grid.write(first.train["mse"]), grid.write(last.train["mse"])
    growth = words.say(
        "more" if start != end else "more_same", first=first.leaves, n=last.leaves, start=start, end=end
    )
    if (verdict := grid.verdict) is None:
        return growth
    reading = error_reading(words, verdict, grid.write(verdict.errors[verdict.best]))
    return words.sentences(growth, depth_choice(words, verdict, [one.depth for one in grid.scores], reading))
