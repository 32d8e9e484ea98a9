"""`render worksheet`: its options, and the way from them to each student's exercises."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Annotated

from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.facts import Facts
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.words import Words
from treereel.text.typeface import Typeface
from treereel.worksheet.best_split import BestSplit
from treereel.worksheet.choose_a_depth import ChooseADepth
from treereel.worksheet.exercise import Exercise, variants
from treereel.worksheet.follow_a_row import FollowARow
from treereel.worksheet.impurity import Impurity
from treereel.worksheet.pages import PAPERS, Pack, pages, writer_for
from treereel.worksheet.pool import Pool, Shortened, shortened
from treereel.worksheet.regions import DrawTheRegions
from treereel.worksheet.short_names import with_short_names

KINDS = {kind.kind: kind for kind in (FollowARow, Impurity, BestSplit, DrawTheRegions, ChooseADepth)}
MOST_VARIANTS = 200


def _kinds(value: object) -> tuple[str, ...]:
    names = (name.strip() for listed in parsers.texts(value) for name in listed.split(","))
    return tuple(map(parsers.choice(*KINDS), names))


Exercises = Annotated[
    tuple[str, ...], opt.Option(_kinds, "KIND", f"An exercise to set: {', '.join(KINDS)}.", repeatable=True)
]
Variants = Annotated[
    int, opt.Option(parsers.whole(1, MOST_VARIANTS), "N", "How many numbered sheets, each with other rows.")
]
Answers = Annotated[
    bool, opt.Option(parsers.switch, "", "Write the key to the same sheets, with all the working.")
]
PaperName = Annotated[str, opt.one_of(*PAPERS, help="The size of the pages.")]


@dataclass(frozen=True, kw_only=True)
class Worksheet(TreeVisual):
    name = "worksheet"
    kind = "worksheet"
    summary = "Printable exercises on a few rows of the table, or their answer key."
    example = "--data flats.csv --target price --variants 30 --answers -o key.pdf"
    default_dataset = "noisy-flats"
    # Each exercise grows its own small tree from unweighted rows, and paper has one look.
    without = (
        "max_depth", "min_samples_split", "min_samples_leaf", "max_leaf_nodes", "ccp_alpha", "categories",
        "order", "weight", "class_weight", "test_size", "model", "scale",
        "say", "theme", "size", "text_scale", "no_captions",
    )  # fmt: skip

    exercise: Exercises = ()
    variants: Variants = 1
    answers: Answers = False
    paper: PaperName = "a4"

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"exercise": "each that the table can give"}

    def story(self) -> Story[Pack]:
        short = shortened(self.load())
        study = self.study(dataset=short.dataset)
        words, meanings = with_short_names(study.words)
        study.words = words = _for_paper(words, short.unit)
        typeface = Typeface(self.font)
        pool = Pool(study, short.rounded, writer_for(words, typeface))
        sheets: list[Sequence[Exercise]] = list(zip(*self._exercises(pool, study), strict=True))
        titles = words.listing(dict.fromkeys(exercise.title(words) for exercise in sheets[0]))
        story = self._story(
            study,
            Pack(sheets, self.answers, self.paper, _note(words, short, pool), meanings),
            None,
            None,
            pages=pages,
            alt=words.say("alt_key" if self.answers else "alt", target=words.target, exercises=titles),
            details={"exercises": partial(_facts, words, pool.rules.criterion, short.unit, sheets)},
        )
        return replace(story, look=replace(story.look, typeface=typeface))  # it has shaped much of the text

    def _exercises(self, pool: Pool, study: Study) -> list[list[Exercise]]:
        """For each place on the sheet, an exercise for each variant."""
        names, found, refusals = self.exercise or tuple(KINDS), {}, []
        for name in dict.fromkeys(names):
            wanted = self.variants * names.count(name)
            own = list(islice(variants(KINDS[name], pool), wanted))
            if len(own) == wanted:
                found[name] = own
            elif own:
                refusals.append(f"{name}: only {len(own)} different one(s) could be found, not {wanted}")
            else:
                refusals.append(f"{name}: {KINDS[name].obstacle(pool)}")
        if not found or (refusals and self.exercise):
            fewer = "fewer --variants, " * (self.variants > 1)
            raise InputError(
                f"This table cannot give a fair exercise for {'; '.join(refusals)}. "
                f"Try {fewer}another --target or --feature, or a table with more rows."
            )
        study.notices += [f"Left out {refusal}." for refusal in refusals]
        if "follow-a-row" in found and not pool.numbers:
            study.notices.append(
                "follow-a-row has no value on a threshold or beyond the data: no feature is a quantity."
            )
        return [
            found[name][names[:at].count(name) :: names.count(name)]
            for at, name in enumerate(names)
            if name in found
        ]


def _for_paper(words: Words, unit: float) -> Words:
    words = replace(words, exact_thresholds=True)
    if unit == 1:
        return words
    factor = f"÷ {words.numbers.plain(unit)}" if unit > 1 else f"× {words.numbers.plain(1 / unit)}"
    return replace(words, labels={**words.labels, words.dataset.target.name: f"{words.target} {factor}"})


def _note(words: Words, short: Shortened, pool: Pool) -> str:
    is_rounded = not {-1, *pool.features}.isdisjoint(short.rounded)
    return " · ".join(filter(None, [words.credit, words.say("rounded") * is_rounded]))


def _facts(words: Words, criterion: str, unit: float, sheets: list[Sequence[Exercise]]) -> list[Facts]:
    shared: Facts = {"criterion": criterion, "target": words.dataset.target.name}
    shared |= {} if unit == 1 else {"target_unit": unit}
    return [
        {"variant": number, "kind": exercise.kind} | shared | exercise.facts(words)
        for number, exercises in enumerate(sheets, 1)
        for exercise in exercises
    ]
