"""The staircase's sentences. A depth gets a step of its own only if there is something new to say of it."""

from collections.abc import Iterator

import numpy as np

from treereel.story.story import Beat
from treereel.story.verdict_words import depth_choice, idle_depth
from treereel.story.words import Words
from treereel.visuals.staircase.content import Climb
from treereel.visuals.staircase.screenplay import StaircaseScreenplay as Play

FEW_POINTS = 5
FEW_DEPTHS = 5  # up to this many are each worth a stop
WIDE_GAP = 2  # times the training error


def opening(words: Words, climb: Climb, test_rows: int) -> list[Beat]:
    first = climb.scores[0]
    caption = words.say("first_steps", depth=words.depth(first.depth), n=first.leaves)
    if first.leaves == 1:
        caption = words.say("level", mean=words.outcome(climb.trees[0].root.value))
    beats = [Beat("rows", Play.lay_out_rows, caption, 2.2)]
    if climb.folds:
        beats.append(Beat("folds", Play.validate, words.say("folds_explained", n=climb.folds)))
    elif first.test:
        caption = words.say("kept_back", rows=words.rows(test_rows), error=climb.write(first.test["mse"]))
        beats.append(Beat("test-rows", Play.bring_test_rows, caption))
    return beats


def deepening(words: Words, climb: Climb) -> list[Beat]:
    beats: list[Beat] = []
    said, before, last = set[str](), 0, len(climb.scores) - 1
    for at in range(1, last + 1):
        news = next((one for one in _remarks(words, climb, before, at) if one[0] not in said), None)
        full = bool(climb.folds) and len(beats) == FEW_DEPTHS - 1  # folds take two steps of their own
        if last >= FEW_DEPTHS and at < last and (news is None or full or climb.best < at == last - 1):
            continue
        key, values = news or ("train_error", {})
        score = climb.scores[at]
        values |= {"depth": words.depth(score.depth), "n": score.leaves}
        values |= (
            climb.errors.values(words, at) if climb.errors else {"train": climb.write(score.train["mse"])}
        )
        motion = min(0.7 + 0.5 * (at - before), 3.6)
        beats.append(
            Beat(f"depth-{climb.trees[at].depth}", Play.deepen, words.say(key, **values), motion, (at,))
        )
        said.add(key)
        before = at
    return beats


def ending(words: Words, climb: Climb, test_rows: int) -> list[Beat]:
    """By folds: the deep end, the choice, and its test. On one split the deep end comes last."""
    if (errors := climb.errors) is None:
        return []
    verdict, depths, deep_end = errors.verdict, [score.depth for score in climb.scores], []
    if verdict.overfit:
        chasing = words.say("chasing", depth=words.depth(depths[-1]), **errors.values(words, -1))
        caption = chasing if len(climb.chased) else errors.overfitting(words, depths)
        deep_end.append(Beat("overfit", Play.chase, caption, 2.2))
    elif verdict.gains_nothing:
        deep_end.append(Beat("no-gain", Play.star_best, idle_depth(words, verdict)))
    best = Beat(
        "best", Play.crown, depth_choice(words, verdict, depths, errors.reading(words, errors.best)), 1.8
    )
    if not verdict.folds:
        return [best, *deep_end] if verdict.overfit else [*deep_end, best]
    if not test_rows:
        return [*deep_end, best]
    error = climb.write(climb.scores[errors.best].test["mse"])
    final = words.say("final_test", rows=words.rows(test_rows), error=error)
    return [*deep_end, best, Beat("test-rows", Play.bring_test_rows, final)]


def _remarks(words: Words, climb: Climb, before: int, at: int) -> Iterator[tuple[str, dict[str, object]]]:
    """What is true of a depth, as messages and their values, the most telling first."""
    tree, errors = climb.trees[at], climb.errors
    sizes = np.sort(tree.structure.n[tree.leaf_ids])
    if tree.n_leaves == 2:
        yield "first_split", {"question": words.question(tree.root.question)}
    if not climb.scores[at].train["mse"]:
        yield "exact", {}
    if errors:
        trend, verdict = errors.unseen_trend(before, at), errors.verdict
        ending_says_so = verdict.gains_nothing and at == len(climb.trees) - 1
        if trend == "falls":
            yield "closer", {}
            yield "closer_again", {}
        elif at in verdict.overfit:
            yield "worse", {}
        elif at > verdict.best and errors.train_trend(before, at) == "falls" and not ending_says_so:
            yield "no_gain", {}
    if at <= climb.best or not errors:
        yield "train_error", {}
    if alone := int(np.count_nonzero(sizes == 1)):
        yield "single_points", {"alone": alone}
    if (typical := int(sizes[len(sizes) // 2])) in range(2, FEW_POINTS + 1):
        yield "few_points", {"typical": typical}
    if errors and errors.unseen[at] >= WIDE_GAP * errors.train[at] > 0 and at > climb.best:
        yield "gap", {}
    if sizes.mean() > FEW_POINTS:
        yield "share_of_points", {"mean": words.numbers.fixed(float(sizes.mean()), 0)}
