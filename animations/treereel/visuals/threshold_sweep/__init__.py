"""How a tree finds one question: every threshold of a feature is tried, and the best is kept."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import numpy as np

from treereel.cart import Scan, scan
from treereel.cart.criteria import TIE
from treereel.data import Dataset, match_name
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.facts import Facts, candidate_facts, tree_facts
from treereel.story.quiz import HideAnswers, Quiz
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.threshold_sweep.content import Rival, Sweep
from treereel.visuals.threshold_sweep.lining_up import lined_up
from treereel.visuals.threshold_sweep.screenplay import ThresholdSweepScreenplay as Play

POOR = 0.6  # of the best gain

Along = Annotated[
    str | None,
    opt.Option(parsers.text, "COLUMN", "The feature to sweep, while the others still compete for the root."),
]


@dataclass(frozen=True, kw_only=True)
class ThresholdSweep(TreeVisual, Animation):
    name = "threshold-sweep"
    summary = "A threshold slides along one feature, and the best cut becomes the root."
    example = "--data flats.csv --target class --feature area -o first-split.mp4"
    default_dataset = "flat-areas"
    class_criterion = "entropy"
    hides_few_blanks = False  # "is it missing?" is one of the questions that it tries
    without = ("max_depth", "min_samples_split", "max_leaf_nodes", "ccp_alpha", "model")

    max_depth: opt.MaxDepth = 1
    along: Along = None
    hide_answers: HideAnswers = False

    def story(self) -> Story[Sweep]:
        dataset = self.load()
        study = self._of_one_feature(dataset)
        study = lined_up(study) if self.categories == "subsets" and study.train.categorical[0] else study
        candidates, words = self._scan(study), study.words
        rival = self._rival(dataset, study)
        sweep = Sweep(study.train, study.drawn(tree=study.tree), candidates, study.tree, words.numbers, rival)
        script = _Script(
            words, sweep, alone=rival is not None or bool(self.feature and dataset.unused and not self.along)
        )
        beats = script.beats()
        facts: Facts = {
            "tree": tree_facts(study.dataset, study.tree),
            "candidates": partial(candidate_facts, study.dataset, candidates),
        }
        if rival:
            facts["rival"] = tree_facts(rival.words.dataset, rival.stump)
        return self.tell(
            study,
            sweep,
            screenplay=Play,
            beats=beats,
            alt=script.alt(),
            facts=facts,
            title=words.say("title_alone", feature=words.feature(0)) if script.alone else None,
            poster=[beat.id for beat in beats].index("best") + 1,
            quiz=script.quiz(self.hide_answers),
        )

    def _of_one_feature(self, dataset: Dataset) -> Study:
        if self.along is None:
            return self.study(axes=1, dataset=dataset)
        names = [column.name for column in dataset.features]
        study = self.study(dataset=dataset).narrowed([match_name(self.along, names, "feature for --along")])
        study.only_some = False  # every feature competes for the root
        return study

    def _rival(self, dataset: Dataset, study: Study) -> Rival | None:
        if len(dataset.features) == 1:
            return None
        whole = self.study(dataset=dataset)
        winner = whole.dataset.features[whole.tree.root.question.feature]
        return None if winner.name == study.dataset.features[0].name else Rival(whole.tree, whole.words)

    def _scan(self, study: Study) -> Scan:
        candidates, dataset = scan(study.train, study.rules, 0), study.dataset
        if study.tree.root.stopped == "pure":
            raise InputError(
                f"There is nothing to split: every row has the same '{dataset.target.name}'. "
                "Choose a --target whose values differ."
            )
        if not len(candidates):
            why = "has the same value in every row. Choose another --feature."
            if (least := study.rules.min_samples_leaf) > 1:
                why = f"has no cut with {least} rows on each side. Lower --min-samples-leaf."
            raise InputError(f"There is nothing to split: '{dataset.features[0].name}' {why}")
        return candidates


class _Script:
    def __init__(self, words: Words, sweep: Sweep, alone: bool) -> None:
        """`alone`: the table has other features, so the winner here may not be its root."""
        self.words, self.sweep, self.scan, self.alone = words, sweep, sweep.scan, alone

    def beats(self) -> list[Beat]:
        sweep, last = self.sweep, len(self.scan) - 1
        opening = self._say("rows", spread=sweep.write(sweep.spread))
        if sweep.in_percent:
            opening = self._say("rows_percent")
        column = self.words.dataset.features[0]
        if column.categories and not column.ordered and not sweep.samples.categorical[0]:
            opening = self.words.sentences(opening, self._say("lined_up"))
        beats = [Beat("rows", Play.lay_out_rows, opening, 1.6)]
        if sweep.tabled:
            beats.append(Beat("first", Play.first_cut, self._say("first_tabled", 0), 1.4))
            beats += [
                Beat(f"cut-{at + 1}", Play.move_to, self._say("next_tabled", at), 1.0, (at,))
                for at in range(1, last + 1)
            ]
        else:
            first = self._say("first_many" if sweep.many_way else "first", 0)
            beats += [Beat("first", Play.first_cut, first, 1.4), *self._sweeping()]
        only = "only_many" if sweep.many_way else "only"
        verdict = only if not last else "tie" if len(self.scan.ties) > 1 else "best"
        beats.append(
            Beat("best", Play.crown, self._say(verdict, self.scan.best, ties=len(self.scan.ties)), 2.0)
        )
        beats.append(Beat("root", Play.become_root, self._root(), 2.4))
        return beats + ([Beat("rival", Play.give_way, self._rivalry(), 1.4)] if sweep.rival else [])

    def alt(self) -> str:
        ending = self._root() if self.alone else self.words.say("alt_root")
        return self.words.sentences(
            self._say("alt_many" if self.sweep.many_way else "alt", self.scan.best), ending, self._rivalry()
        )

    def quiz(self, hidden: bool) -> Quiz:
        words = self.words
        question = words.say("quiz", feature=words.feature(0))
        scene = words.say(
            "quiz_alt",
            rows=words.rows(len(self.sweep.samples)),
            feature=words.feature(0),
            target=words.target,
        )
        return Quiz(question, scene, hidden)

    def _root(self) -> str:
        if self.alone:
            return self.words.say("root_alone", feature=self.words.feature(0))
        return self._say("root", self.scan.best)

    def _rivalry(self) -> str:
        sweep = self.sweep
        if sweep.rival is None:
            return ""
        root = sweep.rival.stump.root
        question = sweep.rival.words.question(root.question)
        if root.gain - sweep.stump.root.gain <= TIE * root.impurity:
            return self.words.say("rival_ties", question=question)
        theirs, ours = sweep.score_of(root.gain), float(sweep.scores[self.scan.best])
        write = sweep.write
        write = replace(write, decimals=max(write.decimals, sweep.numbers.apart([theirs, ours], 1).decimals))
        return self._say("rival", question=question, theirs=write(theirs), ours=write(ours))

    def _sweeping(self) -> list[Beat]:
        last, poor = len(self.scan) - 1, self._poor_cut()
        travel = min(2 + last / 4, 8)  # seconds for the whole axis
        slide = self._say("slide_categories" if self.sweep.samples.categorical[0] else "slide")
        if poor is None:
            return [Beat("slide", Play.move_to, slide, travel, (last,))] if last else []
        worse = max(
            self.sweep.sides(poor), key=lambda side: side.spread * (1 if self.sweep.numeric else side.weight)
        )
        why = self._say(
            "poor",
            poor,
            answer=self.words.answer_at(self.scan.question(poor), worse.branch),
            spread=self.sweep.write(worse.spread),
        )
        before = [Beat("slide", Play.move_to, slide, max(travel * poor / last, 2.6), (poor,))] if poor else []
        rest = self._say("rest") if poor else slide
        after = (
            [
                Beat(
                    "rest" if poor else "slide",
                    Play.move_to,
                    rest,
                    max(travel * (1 - poor / last), 1.5),
                    (last,),
                )
            ]
            if poor < last
            else []
        )
        return [*before, Beat("poor", Play.find_fault, why, 0.7, (worse.branch,)), *after]

    def _poor_cut(self) -> int | None:
        """One that is clearly worse than the best, about a quarter of the way along."""
        gain = self.scan.gain
        poor = np.flatnonzero(gain < POOR * gain.max())
        return int(poor[np.abs(poor - len(gain) / 4).argmin()]) if len(poor) else None

    def _say(self, key: str, candidate: int | None = None, **values: object) -> str:
        words, sweep = self.words, self.sweep
        if candidate is not None:
            question = words.question(self.scan.question(candidate))
            values |= {"question": question, "score": sweep.write(sweep.scores[candidate])}
        return words.say(
            f"{'numbers' if sweep.numeric else 'classes'}_{key}",
            rows=words.rows(len(sweep.samples)),
            feature=words.feature(0),
            target=words.target,
            measure=words.say(f"{sweep.stump.rules.criterion}_in_text"),
            n=len(self.scan),
            **values,
        )
