"""The second class: from one tree to a forest, or to boosting."""

from dataclasses import dataclass

from treereel.lesson.outline import Card, Entry
from treereel.lesson.sequence import Items, Sequencer

SMALL_TREE = 2  # its depth


@dataclass(frozen=True)
class EnsembleSequencer(Sequencer):
    def whole_lesson(self) -> list[Entry | Card]:
        self.require_a_split()
        method = self.options["method"]
        return [
            self._entry("data", "table-tour"),
            *(self._boosting() if method == "boosting" else self._forest(method)),
            *self._scores(),
            self._card("recap", f"recap_{method}"),
        ]

    def _forest(self, method: str) -> Items:
        offer = {"max_features": "all"} if method == "bagging" else {}
        yield self._card("shaky")
        yield self._entry("shaky", "instability")
        yield self._card(method)
        yield self._many("forest", "forest-vote", **offer)
        if self.study.test is not None:
            yield self._card("smooth")
            yield self._many("smooth", "forest-smoothing", **offer)

    def _boosting(self) -> Items:
        yield self._card("small")
        yield self._entry("small", "tree-diagram", max_depth=SMALL_TREE)
        yield self._card("boosting")
        yield self._many("boosting", "boosting")

    def _scores(self) -> Items:
        if self.study.test is None:
            return
        yield self._card("race")
        yield self._many("race", "ensemble-curve")
        if len(self.study.dataset.features) > 1:
            yield self._card("importance")
            yield self._many("importance", "feature-importance")
        yield self._card("score", "score_many")
        yield self._many("score", "scorecard")

    def _many(self, name: str, visual: str, **own: str) -> Entry:
        """With the author's depth, if there is one, and otherwise with the method's own."""
        depth = self.study.rules.max_depth
        return self._entry(name, visual, **own, **({} if depth is None else {"max_depth": depth}))
