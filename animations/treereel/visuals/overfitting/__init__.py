"""One tree cut to each depth: too simple, then right, then full of pockets around single points."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree, depth_scores, limit_depth
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.cross_validation import Folds, Validator
from treereel.story.error_curve import ErrorCurve
from treereel.story.facts import tree_facts
from treereel.story.story import Beat, Story
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
from treereel.story.verdict_words import depth_choice, idle_depth, judged_depth_facts, scored_on
from treereel.story.verdicts import error_of
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.overfitting.content import Deepening
from treereel.visuals.overfitting.screenplay import OverfittingScreenplay as Play

MOST_RINGED = 5


@dataclass(frozen=True, kw_only=True)
class Overfitting(TreeVisual, Animation):
    name = "overfitting"
    summary = "Decision regions break into pockets as a tree deepens, beside its training and test error."
    example = "--data flats.csv --target class --depths 1-10"
    default_dataset = "noisy-flats"
    without = (*NOT_WITH_DEPTHS, "ask")

    test_size: opt.TestSize = 0.2
    folds: Folds = "auto"
    depths: opt.Depths = tuple(range(1, 15))

    def story(self) -> Story[Deepening]:
        study = self.study(axes=2, needs_test=True)
        tree, words, test = study.tree_to(self.depths), study.words, study.held_out
        every = depth_scores(tree, self.depths, test)
        scores = study.while_growing(tree, every)
        if len(scores) < 2:
            raise InputError(_nothing_to_compare(self.depths, tree))
        trees = [limit_depth(tree, score.depth) for score in scores]
        drawn = study.drawn(tree=tree.top(3))
        verdict = Validator.of(study, self.folds).judge_scores(tree, scores)
        errors = ErrorCurve.of(words, verdict)
        pockets, ringed = _pockets(tree, trees[verdict.best], drawn)
        deepening = Deepening(trees, errors, test, drawn, study.drawn(test), pockets, ringed)

        climb, deep_end = _climb(words, deepening), _deep_end(words, deepening)
        ending = _ending(words, deepening, error_of(scores[verdict.best].test))
        features = words.all_features
        alt = words.say(
            "alt", features=features, first=trees[0].depth, last=tree.depth, on=scored_on(words, verdict)
        )
        # Without overfitting, the deepest tree's pockets are beside the point, and the choice is the picture.
        poster = len(climb + deep_end) + 1
        if verdict.overfit:
            poster = len(climb) + (len(deep_end) if verdict.folds else 1)
        elif self.data is not None:
            study.notices.append(_no_overfitting(tree.depth))
        facts = {"tree": partial(tree_facts, study.dataset, tree), "pockets": pockets}
        return self.tell(
            study,
            deepening,
            screenplay=Play,
            beats=climb + deep_end + ending,
            alt=words.sentences(alt, (climb + deep_end)[-1].caption, ending[0].caption),
            facts=facts | judged_depth_facts(every, verdict, scores, _depths(deepening)),
            title=words.say("title_overfit") if verdict.overfit else None,
            poster=poster,
        )


def _nothing_to_compare(depths: tuple[int | None, ...], tree: Tree) -> str:
    if len(depths) == 1:
        return "--depths names one depth, so there is nothing to compare. Give several, such as 1-14."
    if tree.root.is_leaf:
        return "The tree finds nothing to split, so all depths are alike. Try another --target or --feature."
    return (
        f"The tree stops growing at depth {tree.depth}, so these depths are all alike. "
        f"Give --depths 0-{tree.depth}."
    )


def _no_overfitting(depth: int) -> str:
    return (
        f"The tree does not clearly overfit these rows up to depth {depth}, so the video shows how a depth "
        "is chosen. Overfitting shows on a small, noisy table, such as --dataset noisy-flats."
    )


def _pockets(deepest: Tree, best: Tree, drawn: NDArray[np.intp]) -> tuple[int, NDArray[np.intp]]:
    """How many there are, and the plainest of the drawn ones: strays in a calm cell, in different cells."""
    samples, cells = deepest.samples, best.apply(deepest.samples.x)
    stray = np.abs(samples.y - best.structure.value[cells])
    alone = (deepest.structure.n[deepest.apply(samples.x)] == 1) & (stray > 0)
    plainness = 1 - best.structure.impurity[cells] if samples.n_classes else stray
    rows = drawn[alone[drawn]]
    rows = rows[np.argsort(-plainness[rows], kind="stable")]
    turn = [np.count_nonzero(cells[rows[:at]] == cells[row]) for at, row in enumerate(rows)]
    return int(alone.sum()), rows[np.argsort(turn, kind="stable")[:MOST_RINGED]]


def _climb(words: Words, deepening: Deepening) -> list[Beat]:
    """However many depths there are, the video stops at a few."""
    trees, errors, verdict = deepening.trees, deepening.errors, deepening.errors.verdict
    last, at, best = len(trees) - 1, 0, verdict.best
    start = words.say("start", rows=words.rows(len(trees[0].samples)), n=len(deepening.test))
    beats = [Beat("rows", Play.lay_out_rows, start, 2.2)]
    if verdict.folds:
        beats.append(Beat("folds", Play.validate, words.say("folds_explained", n=verdict.folds)))
    if verdict.too_simple:
        at = min(verdict.too_simple[-1], 1)
        caption = words.say("too_simple", depth=words.depth(trees[at].depth), **errors.values(words, at))
        beats.append(Beat("too-simple", Play.fall_short, caption, 1.8, (at,)))
    stops = {at, best, last}
    if not verdict.folds:  # whose own two steps take up the time
        stops |= {(a + b) // 2 for a, b in ((at, best), (best, last)) if b - a > 4}
    for before, now in pairwise(sorted(stops)):
        motion = min(1.2 + 0.45 * (now - before), 3.6)
        beats.append(
            Beat(
                f"depth-{trees[now].depth}",
                Play.deepen,
                _change(words, deepening, before, now),
                motion,
                (now,),
            )
        )
    return beats


def _change(words: Words, deepening: Deepening, before: int, now: int) -> str:
    errors = deepening.errors
    train, unseen = errors.train_trend(before, now), errors.unseen_trend(before, now)
    values = errors.values(words, now)
    return words.say(
        "change_apart" if train == "falls" and unseen in ("rises", "same") else "change",
        depth=words.depth(deepening.trees[now].depth),
        train=words.say(f"train_{train}", **values),
        unseen=words.say(f"unseen_{unseen}", **values),
    )


def _deep_end(words: Words, deepening: Deepening) -> list[Beat]:
    """What the deepest tree's closer fit comes to, unless it pays."""
    errors, verdict = deepening.errors, deepening.errors.verdict
    if verdict.gains_nothing:
        beat = Beat("no-gain", Play.weigh_deepest, idle_depth(words, verdict))
    elif not verdict.overfit:
        return []
    elif verdict.folds:
        beat = Beat("overfit", Play.weigh_deepest, errors.overfitting(words, _depths(deepening)))
    else:
        test = deepening.test
        wrong = np.count_nonzero(deepening.trees[-1].predict(test.x) != test.y)
        values = {"rows": words.rows(len(test)), "n": int(wrong), **errors.values(words, -1)}
        beat = Beat(
            "test-rows", Play.bring_test_rows, words.say(f"tested_{words.dataset.task}", **values), 1.8
        )
    pockets = Beat("pockets", Play.point_at_pockets, words.say("pockets", n=deepening.pockets), 1.8)
    return [pockets, beat] if len(deepening.ringed) else [beat]


def _ending(words: Words, deepening: Deepening, test_error: float) -> list[Beat]:
    errors = deepening.errors
    choice = depth_choice(words, errors.verdict, _depths(deepening), errors.reading(words, errors.best))
    beats = [Beat("best", Play.crown, choice, 2.8)]
    if errors.verdict.folds:
        caption = words.say(
            "final_test", rows=words.rows(len(deepening.test)), error=errors.write(test_error)
        )
        beats.append(Beat("test-rows", Play.bring_test_rows, caption, 1.8))
    return beats


def _depths(deepening: Deepening) -> list[int]:
    return [tree.depth for tree in deepening.trees]
