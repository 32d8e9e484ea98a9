"""One tree with all its features, cut to each depth and judged."""

from dataclasses import dataclass

from treereel.cart import DepthScore, Tree, depth_scores, limit_depth
from treereel.story.cross_validation import FoldCount, Validator
from treereel.story.study import Study
from treereel.story.verdicts import Verdict

DEEPEST = 20


@dataclass(frozen=True)
class DepthTrial:
    tree: Tree  # the deepest
    scores: list[DepthScore]  # from depth 1, or from 0 if there would be nothing to compare
    verdict: Verdict

    @staticmethod
    def of(study: Study, folds: FoldCount) -> "DepthTrial":
        tree = study.tree_to([DEEPEST])
        every = depth_scores(tree, range(int(tree.depth > 1), tree.depth + 1), study.test)
        scores = study.while_growing(tree, every)
        return DepthTrial(tree, scores, Validator.of(study, folds).judge_scores(tree, scores))

    @property
    def depths(self) -> list[int]:
        return [one.depth or 0 for one in self.scores]

    @property
    def best_depth(self) -> int:
        return self.depths[self.verdict.best]

    def tree_at(self, position: int) -> Tree:
        return limit_depth(self.tree, self.depths[position])
