"""Entropy and Gini impurity against the share of one class."""

from dataclasses import dataclass
from typing import Annotated, Any

from treereel.cart import impurity
from treereel.story import options as opt
from treereel.story.mixes import class_counts
from treereel.story.story import Story
from treereel.story.visual import Figure
from treereel.visuals.impurity_curves.content import MEASURES
from treereel.visuals.impurity_curves.figure import draw

LANDMARKS = ((0, 10), (5, 5), (10, 0))

Marked = Annotated[
    tuple[int, ...] | None,
    opt.Option(class_counts(2), "N,N", "A mix of the two classes to mark, such as 6,2."),
]


@dataclass(frozen=True, kw_only=True)
class ImpurityCurves(Figure):
    name = "impurity-curves"
    summary = "Entropy and Gini impurity against the share of one class."
    example = "--counts 9,1 -o curves.svg"

    counts: Marked = None

    def story(self) -> Story[tuple[int, ...] | None]:
        words = self.wording()

        def values(mix: tuple[int, ...]) -> dict[str, str]:
            return {name: words.numbers.fixed(float(impurity(mix, name)), 4, trim=True) for name in MEASURES}

        caption = words.say("caption", **values(LANDMARKS[1]))
        alt = words.sentences(words.say("alt"), caption)
        if self.counts:
            caption = words.say("marked", mix=":".join(map(str, self.counts)), **values(self.counts))
        facts = {"mixes": [_facts(mix) for mix in (*LANDMARKS, *([self.counts] if self.counts else []))]}
        return self.tell(words, self.counts, draw=draw, caption=caption, alt=alt, facts=facts)


def _facts(mix: tuple[int, ...]) -> dict[str, Any]:
    return {"counts": list(mix), "share": mix[0] / sum(mix)} | {
        name: float(impurity(mix, name)) for name in MEASURES
    }
