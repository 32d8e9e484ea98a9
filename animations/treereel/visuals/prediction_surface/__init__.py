"""A regression tree's rooms from above, and the same rooms raised to their predictions."""

from dataclasses import dataclass

from treereel.cart import Tree
from treereel.story import options as opt
from treereel.story.ensemble_visual import EnsembleVisual, model_facts
from treereel.story.facts import prediction_facts, row_facts
from treereel.story.recipe import DRAWS_TO_ILLUSTRATE
from treereel.story.story import Story
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.prediction_surface.content import Surface
from treereel.visuals.prediction_surface.figure import draw


@dataclass(frozen=True, kw_only=True)
class PredictionSurface(EnsembleVisual, Figure):
    name = "prediction-surface"
    summary = "A regression tree's rectangular rooms from above and in 3D, one height each."
    example = "--dataset house-prices --feature area --feature age --max-depth 3"
    default_dataset = "hills"
    only_task = "regression"
    without = ("ask",)
    tree_depth = 4
    most_draws = DRAWS_TO_ILLUSTRATE

    query: opt.Query = ()

    def story(self) -> Story[Surface]:
        study = self.study(axes=2, prefer=self.query)
        model = self.model_of(study)
        row = study.query(self.query) if self.query else None
        words, facts = study.words, model_facts(study, model)
        features = words.all_features
        if isinstance(model, Tree):
            surface, count = Surface(model, study.drawn(tree=model), row), model.n_leaves
            facts["heights"] = surface.heights.tolist
            facts |= {} if row is None else {"prediction": prediction_facts(study.dataset, model, row)}
            caption = _caption(words, model, surface)
        else:
            surface, count = Surface(model, study.drawn(), row), len(model.trees)
            caption = words.say("summed" if model.method == "boosting" else "averaged", n=count)
            if row is not None:
                value = surface.prediction
                facts["prediction"] = {"value": value, "query": row_facts(study.dataset, row)}
                caption = words.say("query", row=words.row(row), outcome=words.outcome(value, unit=False))
        alt = words.say("alt", features=features, n=count, target=words.target)
        return self.tell(
            study, surface, draw=draw, caption=caption, alt=words.sentences(alt, caption), facts=facts
        )


def _caption(words: Words, tree: Tree, surface: Surface) -> str:
    if surface.query is not None:
        leaf = tree.path(surface.query)[-1]
        outcome = words.outcome(leaf.value, unit=False)
        return words.say("query", row=words.row(surface.query), rows=words.rows(leaf.n), outcome=outcome)
    low, high = (words.outcome(end, unit=False) for end in (surface.heights.min(), surface.heights.max()))
    if tree.root.is_leaf:
        return words.say("one_room", reason=words.stopped(tree.root), outcome=low)
    return words.say("rooms" if low != high else "level_rooms", n=tree.n_leaves, low=low, high=high)
