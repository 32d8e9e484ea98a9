"""One tree cut to each depth: too simple, then right, then full of pockets around single points."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree, depth_scores, limit_depth
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.error_curve import ErrorCurve, error_of
from treereel.story.facts import depth_facts, tree_facts
from treereel.story.story import Beat, Story
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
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
    depths: opt.Depths = tuple(range(1, 15))

    def story(self) -> Story[Deepening]:
        study = self.study(axes=2, needs_test=True)
        tree, words, test = study.tree_to(self.depths), study.words, study.held_out
        every = depth_scores(tree, self.depths, test)
        scores = study.while_growing(tree, every)
        if len(scores) < 2:
            raise InputError(_nothing_to_compare(self.depths, tree))
        trees, drawn = [limit_depth(tree, score.depth) for score in scores], study.drawn()
        best = int(np.argmin([error_of(score.test) for score in scores]))
        errors = ErrorCurve.of(words, [s.train for s in scores], [s.test for s in scores], best)
        pockets, ringed = _pockets(tree, trees[best], drawn)
        deepening = Deepening(trees, errors, test, drawn, study.drawn(test), pockets, ringed)

        climb, verdict = _climb(words, deepening), _verdict(words, deepening)
        features = words.listing(map(words.feature, range(len(study.dataset.features))))
        alt = words.say("alt", features=features, first=trees[0].depth, last=tree.depth)
        facts = {
            "tree": partial(tree_facts, study.dataset, tree),
            "depths": depth_facts(every),
            "best_depth": trees[best].depth,
            "underfit_depths": [trees[at].depth for at in deepening.too_simple],
            "overfit_depths": [trees[at].depth for at in deepening.overfit],
            "pockets": pockets,
        }
        return self.tell(
            study,
            deepening,
            screenplay=Play,
            beats=climb + verdict,
            alt=words.sentences(alt, climb[-1].caption, verdict[-1].caption),
            facts=facts,
            title=words.say("title_overfit") if deepening.overfit else None,
            poster=len(climb) + 1,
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
    trees, errors, best = deepening.trees, deepening.errors, deepening.errors.best
    last, at = len(trees) - 1, 0
    start = words.say("start", rows=words.rows(len(trees[0].samples)), n=len(deepening.test))
    beats = [Beat("rows", Play.lay_out_rows, start, 2.2)]
    if deepening.too_simple:
        at = min(deepening.too_simple[-1], 1)
        train, test = errors.write(errors.train[at]), errors.write(errors.test[at])
        caption = words.say("too_simple", depth=words.depth(trees[at].depth), train=train, test=test)
        beats.append(Beat("too-simple", Play.fall_short, caption, 1.8, (at,)))
    stops = {at, best, last} | {(a + b) // 2 for a, b in ((at, best), (best, last)) if b - a > 4}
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
    train, test = (errors.trend(curve[before], curve[now]) for curve in (errors.train, errors.test))
    return words.say(
        "change_apart" if train == "falls" != test else "change",
        depth=words.depth(deepening.trees[now].depth),
        train=words.say(f"train_{train}", error=errors.write(errors.train[now])),
        test=words.say(f"test_{test}", error=errors.write(errors.test[now])),
    )


def _verdict(words: Words, deepening: Deepening) -> list[Beat]:
    errors, best, beats = deepening.errors, deepening.errors.best, []
    if deepening.overfit:
        if len(deepening.ringed):
            beats.append(
                Beat("pockets", Play.point_at_pockets, words.say("pockets", n=deepening.pockets), 1.8)
            )
        task, count = words.dataset.task, len(deepening.test)
        wrong, error = round(errors.test[-1] * count), errors.write(errors.test[-1])
        caption = words.say(f"unseen_{task}", rows=words.rows(count), n=wrong, error=error)
        beats.append(Beat("test-rows", Play.bring_test_rows, caption, 1.8))
    key = "sweet_spot" if deepening.overfit else "best_is_last" if best == len(errors.test) - 1 else "enough"
    if errors.test.count(errors.test[best]) > 1:
        key = "best_tied"
    depth, error = words.depth(deepening.trees[best].depth), errors.write(errors.test[best])
    return [*beats, Beat("best", Play.crown, words.say(key, depth=depth, error=error), 2.8)]
