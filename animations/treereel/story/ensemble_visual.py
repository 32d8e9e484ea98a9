"""The base of the visuals that draw many trees, or one or many as --method says."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar, Literal, cast

from treereel.cart import Boosted, Ensemble, Forest, Tree
from treereel.cart.ensemble import Method, Model
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers, recipe
from treereel.story.facts import Facts, tree_facts
from treereel.story.messages import with_variants
from treereel.story.methods import USED_BY
from treereel.story.recipe import BOOSTED_DEPTH, MOST_DRAWS, USUAL_RATE, USUAL_TREES, Recipe
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual, idle_with_a_model

AUTO: Literal["auto"] = "auto"


def _depth(value: object) -> int | Literal["auto"] | None:
    return AUTO if value == AUTO else parsers.depth_limit(value)


Depth = Annotated[
    int | Literal["auto"] | None, opt.Option(_depth, "N|none", "The most questions on any path.")
]


@dataclass(frozen=True, kw_only=True)
class MethodVisual(TreeVisual):
    """The options alone, for a lesson, which hands them on to its parts."""

    method: recipe.Methods = None
    trees: recipe.Trees = None
    max_features: recipe.MaxFeatures = None
    learning_rate: recipe.LearningRate = None

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {
            "method": "tree",
            "trees": str(USUAL_TREES),
            "max_features": "sqrt for classes, a third for numbers",
            "learning_rate": str(USUAL_RATE),
        }


@dataclass(frozen=True, kw_only=True)
class EnsembleVisual(MethodVisual):
    draws_ensembles = True
    usual_method: ClassVar[str] = "tree"
    tree_depth: ClassVar[int | None] = None  # of a single tree; a forest's trees have no limit
    boosted_depth: ClassVar[int] = BOOSTED_DEPTH
    usual_rate: ClassVar[float] = USUAL_RATE
    most_draws: ClassVar[int] = MOST_DRAWS

    max_depth: Depth = AUTO  # type: ignore[assignment]

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        depth = opt.as_typed(cls._usual_depth(cls.usual_method))
        depth += f"; none for a forest, {BOOSTED_DEPTH} for boosting" * (cls.usual_method == "tree")
        own = {"method": cls.usual_method, "max_depth": depth, "learning_rate": str(cls.usual_rate)}
        return super().shown_defaults() | own

    def model_of(self, study: Study) -> Model:
        """What --method or the author's model says. The study's words and footnote then speak of it."""
        self._refuse_idle_options(study)
        if study.ensemble is None and (study.model is not None or self._method == "tree"):
            return study.tree
        model = study.ensemble or self._grow(study)
        name = study.words.say(f"the_{model.method}")
        study.words = with_variants(study.words, ["_if_ensemble"], model=name)
        study.model_note = _note(study, model)
        return model

    def ensemble_of(self, study: Study) -> Ensemble:
        if isinstance(model := self.model_of(study), Tree):
            raise InputError(f"{self.name} draws many trees, but the model is one. Use tree-diagram.")
        return model

    def forest_of(self, study: Study) -> Forest:
        if not isinstance(model := self.ensemble_of(study), Forest):
            raise InputError(f"{self.name} draws a forest, but the model is boosted. Use boosting.")
        return model

    def _grow(self, study: Study) -> Ensemble:
        return self._recipe().grow(study, self.most_draws)

    @property
    def _method(self) -> str:
        return self.method or ("forest" if self.member and self.usual_method == "tree" else self.usual_method)

    @classmethod
    def _usual_depth(cls, method: str) -> int | None:
        return {"tree": cls.tree_depth, "boosting": cls.boosted_depth}.get(method)

    def _max_depth(self) -> int | None:
        return self._usual_depth(self._method) if self.max_depth == AUTO else self.max_depth

    def _recipe(self) -> Recipe:
        if self._method == "tree":
            raise InputError("--member picks a tree of an ensemble. Give another --method, or leave it out.")
        if self.trees and (self.member or 0) > self.trees:
            raise InputError(f"--member {self.member}: there are only {self.trees} --trees.")
        rate = self.learning_rate or self.usual_rate
        return Recipe(cast(Method, self._method), self.trees or USUAL_TREES, self.max_features, rate)

    def _refuse_idle_options(self, study: Study) -> None:
        given = [name for name in USED_BY if getattr(self, name) != getattr(type(self), name)]
        if self.model is not None:
            if (
                self.method not in (None, study.ensemble.method if study.ensemble else "tree")
                and not self.member
            ):
                given.append("method")
            if given:
                raise idle_with_a_model(given[0])
        if "method" in self.options():
            recipe.refuse_idle(self._method, given)


def model_facts(study: Study, model: Model) -> Facts:
    """A tree in full, or an ensemble's settings."""
    if isinstance(model, Tree):
        return {"tree": partial(tree_facts, study.dataset, model)}
    facts: Facts = {"method": model.method, "trees": model.size, "max_depth": model.trees[0].rules.max_depth}
    if isinstance(model, Forest):
        facts |= {"max_features": model.max_features, "rows_per_tree": model.draws}
    elif isinstance(model, Boosted):
        facts |= {"learning_rate": model.learning_rate}
    return {"ensemble": facts}


def _note(study: Study, model: Ensemble) -> str:
    words = study.words
    if isinstance(model, Boosted):
        return words.say("boosting_note", n=len(model.trees), rate=words.numbers.plain(model.learning_rate))
    assert isinstance(model, Forest)
    features = len(study.dataset.features)
    notes = [words.say("trees_n", n=model.size)]
    if model.lottery is not None and model.max_features < features:
        notes.append(words.say("offer_note", offered=model.max_features, n=features))
    if model.draws < len(model.samples):
        notes.append(words.say("draws_note", n=model.draws))
    return words.listing(notes)
