"""The one place that chooses a lesson's parts for a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from string import Formatter
from typing import Any

import numpy as np

from treereel.cart import Tree
from treereel.errors import InputError
from treereel.lesson.outline import Card, Entry
from treereel.story.depth_trial import DepthTrial
from treereel.story.methods import idle_options
from treereel.story.rewriting import CAPTION, placeholders
from treereel.story.sentence import Authored
from treereel.story.split_ranking import SplitRanking, best_of_each, feature_scans
from treereel.story.study import Study
from treereel.visuals import visual_named

SHALLOWEST, DEEPEST = 2, 3  # of the tree that is grown in view: it shows the recursion, and its cards fit
FEW_CUTS, MANY_CUTS = 3, 8  # too few to show a threshold sliding, and enough
Items = Iterator[Entry | Card]


@dataclass(frozen=True)
class Sequencer:
    study: Study
    options: Mapping[str, Any]  # for every part that has a use for them
    trial: DepthTrial | None  # if the depth is to be chosen

    def whole_lesson(self) -> list[Entry | Card]:
        self.require_a_split()
        return [
            self._entry("data", "table-tour"),
            *self._one_split(),
            *self._the_tree(),
            *self._the_depth(),
            *self._the_score(),
            self._card("recap"),
            self._entry("recap", "recap", **({} if self._deepens else {"max_depth": self.depth})),
        ]

    def require_a_split(self) -> None:
        if self.tree.root.is_leaf:
            raise InputError(
                f"No question can split these rows by '{self.study.dataset.target.name}', so there is no "
                "tree to explain. Choose another --target or --feature, or loosen the limits on the tree."
            )

    def of_parts(self, visuals: Sequence[str]) -> list[Entry]:
        """Those that show one tree show the same one."""
        entries: list[Entry] = []
        for name in visuals:
            offered = visual_named(name).options()
            own: dict[str, Any] = {}
            draws_many = "trees" in offered and ("method" not in offered or self._method != "tree")
            if draws_many:
                own |= {} if self.study.rules.max_depth is None else {"max_depth": self.depth}
            elif "max_depth" in offered and offered["max_depth"].default is not None:
                own["max_depth"] = self.depth
            if not self.tree.root.is_leaf:
                own |= {
                    "along": self._name(self.tree.root.question.feature),
                    "from_depth": min(max(self.depth, 1), DEEPEST),
                }
            before = sum(entry.visual == name for entry in entries)
            entries.append(self._entry(f"{name}-{before + 1}" if before else name, name, **own))
        return entries

    @cached_property
    def depth(self) -> int:
        """Of the tree that is grown, and that predicts."""
        if (asked := self.study.rules.max_depth) is not None:
            return asked
        return min(max(self.trial.best_depth, SHALLOWEST), DEEPEST) if self.trial else DEEPEST

    @cached_property
    def tree(self) -> Tree:
        return self.study.tree_to([self.depth])

    @property
    def _deepens(self) -> bool:
        return self.trial is not None and self.trial.tree.depth > self.depth

    @cached_property
    def _contest(self) -> SplitRanking:
        return best_of_each(feature_scans(self.study.train, self.study.rules))

    def _one_split(self) -> Items:
        """The root's own feature. If it has no threshold to slide, another one shows how that is done."""
        (root, *others), categorical = self._contest.ranked, self.study.train.categorical
        said = {"root": "sweep_root", "rows": f"sweep_rows_{self.study.rules.criterion}"}
        said |= {} if categorical[root.question.feature] else {"slide": "sweep_slide"}
        sweep = self._entry("first-split", "threshold-sweep", along=self._name(root.question.feature))
        yield self._card("split", f"split_{self._task}")
        yield self._retold(sweep, said)
        numeric = (one for one in others if not categorical[one.question.feature])
        slides = next((one for one in numeric if len(one.scan) >= MANY_CUTS), None)
        if slides and (len(root.scan) <= FEW_CUTS or categorical[root.question.feature]):
            said = {"slide": "second_slide", "rest": f"second_rest_{self._task}"}
            said["rival"] = f"second_rival_{self._task}"
            sweep = self._entry("thresholds", "threshold-sweep", along=self._name(slides.question.feature))
            yield self._card("thresholds")
            yield self._retold(sweep, said, skip=("rows", "first", "poor", "root"))
        elif others and (len(root.scan) <= FEW_CUTS or not self._deepens):  # there is time for it
            yield self._card("contest")
            yield self._entry("contest", "split-comparison")

    def _the_tree(self) -> Items:
        said = {"rows": "walk_rows", "finish": f"walk_finish_{self._task}", "compete-root": "walk_root"}
        said |= {"compete-*": "walk_compete", "split-root": "", "split-*": "walk_split"}
        card = self._card("tree")
        yield card
        yield self._retold(
            self._entry("tree", "cart-walkthrough", max_depth=self.depth, title=card.title), said
        )
        yield self._card("prediction")
        yield self._entry("prediction", "prediction-path", max_depth=self.depth)
        asked = [node.question.feature for node in self.tree.nodes if not node.is_leaf]
        if len(self.study.dataset.features) == 2 and len(np.unique(asked)) == 2:
            yield self._card("map")
            plane = self._entry("map", "partition-growth", max_depth=self.depth)
            yield self._retold(
                plane, {"cut-1": "map_first", "cut-2": "map_next"}, skip=("cut-[3-9]", "new-row")
            )

    def _the_depth(self) -> Items:
        if not self._deepens:
            return
        growing, choosing = ["start", "deeper", "validate", "deepest"], ["simplest", "best"]
        for name, skip in (("overfitting", choosing), ("depth", growing)):
            card = self._card(name)
            yield card
            yield self._entry(name, "depth-search", from_depth=self.depth, skip=skip, title=card.title)

    def _the_score(self) -> Items:
        if self.study.test is None:
            return
        depth, link = self.depth, "score"
        if self.trial and self._deepens:
            depth = self.trial.best_depth
            link = "score_same" if depth == self.depth else "score_chosen"
            link = link if self.trial.verdict.folds else "score_again"
        yield self._card("score", link)
        said = {} if self.study.words.weighted else {CAPTION: f"score_{self._task}"}
        yield self._retold(self._entry("score", "scorecard", max_depth=depth), said)

    def _entry(self, name: str, visual: str, **own: Any) -> Entry:
        offered = set(visual_named(visual).options())
        offered -= set(idle_options(self._method) if "method" in offered else ())
        return Entry(
            name, visual, {key: one for key, one in {**self.options, **own}.items() if key in offered}
        )

    def _retold(self, entry: Entry, said: Mapping[str, str], skip: Sequence[str] = ()) -> Entry:
        """`said` maps patterns of ids to the lesson's messages; the first that matches holds.

        Steps and their values vary with the table, so a message is used only where its values are on offer.
        """
        story, say = visual_named(entry.visual)(**entry.options).story(), {}
        captions = {step.id: step.caption for step in story.steps} or {CAPTION: story.caption}
        for id, caption in captions.items():
            key = next((key for pattern, key in said.items() if fnmatchcase(id, pattern)), "")
            message = self.study.words.messages.get(key)
            if message and (
                isinstance(message, Authored) or _fits(message, placeholders(caption, story.words))
            ):
                say[id] = str(message)
        own = {"say": say, "skip": [id for id in captions if any(fnmatchcase(id, one) for one in skip)]}
        return entry._replace(options={**entry.options, **{key: one for key, one in own.items() if one}})

    def _card(self, name: str, link: str = "") -> Card:
        words = self.study.words
        return Card(words.say(f"{name}_title"), words.say(f"{link or name}_link", target=words.target))

    def _name(self, feature: int) -> str:
        return self.study.dataset.features[feature].name

    @property
    def _method(self) -> str:
        return str(self.options.get("method", "tree"))

    @property
    def _task(self) -> str:
        return self.study.dataset.task


def _fits(message: str, values: Mapping[str, Any]) -> bool:
    return all(name in values for _, name, _, _ in Formatter().parse(message) if name)
