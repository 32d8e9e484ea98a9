"""A regression tree's rooms from above, and the same rooms raised to their predictions."""

from dataclasses import dataclass
from functools import partial

from treereel.story import options as opt
from treereel.story.facts import Facts, prediction_facts, tree_facts
from treereel.story.story import Story
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.prediction_surface.content import Surface
from treereel.visuals.prediction_surface.figure import draw


@dataclass(frozen=True, kw_only=True)
class PredictionSurface(TreeVisual, Figure):
    name = "prediction-surface"
    summary = "A regression tree's rectangular rooms from above and in 3D, one height each."
    example = "--dataset house-prices --feature area --feature age --max-depth 3"
    default_dataset = "hills"
    only_task = "regression"
    without = ("ask",)

    max_depth: opt.MaxDepth = 4
    query: opt.Query = ()

    def story(self) -> Story[Surface]:
        study = self.study(axes=2, prefer=self.query)
        tree = study.tree
        row = study.query(self.query) if self.query else None
        words = study.words
        surface = Surface(tree, study.drawn(tree=tree), row)
        facts: Facts = {"tree": partial(tree_facts, study.dataset, tree), "heights": surface.heights.tolist}
        facts |= {} if row is None else {"prediction": prediction_facts(study.dataset, tree, row)}
        caption = _caption(words, surface)
        features = words.listing(map(words.feature, range(len(study.dataset.features))))
        alt = words.say("alt", features=features, n=tree.n_leaves, target=words.target)
        return self.tell(
            study, surface, draw=draw, caption=caption, alt=words.sentences(alt, caption), facts=facts
        )


def _caption(words: Words, surface: Surface) -> str:
    tree = surface.tree
    if surface.query is not None:
        leaf = tree.path(surface.query)[-1]
        outcome = words.outcome(leaf.value, unit=False)
        return words.say("query", row=words.row(surface.query), rows=words.rows(leaf.n), outcome=outcome)
    low, high = (words.outcome(end, unit=False) for end in (surface.heights.min(), surface.heights.max()))
    if tree.root.is_leaf:
        return words.say("one_room", reason=words.stopped(tree.root), outcome=low)
    return words.say("rooms" if low != high else "level_rooms", n=tree.n_leaves, low=low, high=high)
