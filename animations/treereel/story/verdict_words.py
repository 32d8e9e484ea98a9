"""A verdict as sentences and JSON facts, the same in every visual."""

from collections.abc import Sequence

from treereel.cart import DepthScore
from treereel.story.facts import Facts, depth_facts
from treereel.story.verdicts import Verdict
from treereel.story.words import Words


def scored_on(words: Words, verdict: Verdict) -> str:
    """'test' or 'validation', for a message's {on}."""
    return words.say("on_folds" if verdict.folds else "on_test")


def error_reading(words: Words, verdict: Verdict, error: str) -> str:
    """'validation error 19%'."""
    return words.say("error_reading", on=scored_on(words, verdict), error=error)


def depth_choice(words: Words, verdict: Verdict, depths: Sequence[int | None], reading: str) -> str:
    """Which depth to take, and how sure that is. `reading` is its score, with the score's name."""
    plateau, best = verdict.plateau, verdict.best
    if len(depths) == 1:
        key = "only"
    elif verdict.all_alike:
        key = "any"
    elif len(plateau) > 1:
        key = "simplest" if plateau[0] == best else "lowest"
    elif len(verdict.alike) > 1:
        key = "fair"
    else:
        key = "last" if best == len(depths) - 1 else "clear"
    first, last = ("∞" if depths[at] is None else depths[at] for at in (plateau[0], plateau[-1]))
    span = words.say("two_depths" if len(plateau) == 2 else "run_of_depths", first=first, last=last)
    depth = words.depth(depths[best])
    return words.say(f"choice_{key}", depth=depth, first=first, depths=span, reading=reading)


def idle_depth(words: Words, verdict: Verdict) -> str:
    """What the deepest tree's closer fit is worth, where that is nothing; otherwise ''."""
    if not verdict.gains_nothing:
        return ""
    return words.say("closer_in_vain" if verdict.train[-1] else "perfect_in_vain")


def cv_facts(verdict: Verdict, at: int) -> Facts:
    return {"cv": {"error": verdict.errors[at], "se": verdict.standard_errors[at]}} if verdict.folds else {}


def judged_depth_facts(
    scores: Sequence[DepthScore],
    verdict: Verdict,
    judged: Sequence[DepthScore],
    names: Sequence[int | None] = (),
) -> Facts:
    """`judged` are the verdict's, and may lack `scores` that add nothing to the one before.

    `names` are their depths as the picture has them, if not as they were asked for.
    """
    depths, at, rows = [score.depth for score in judged], 0, []
    for score, row in zip(scores, depth_facts(scores), strict=True):
        at = depths.index(score.depth) if score.depth in depths else at
        rows.append(row | cv_facts(verdict, at))
    names = names or depths
    return {
        "folds": verdict.folds,
        "depths": rows,
        "best_depth": names[verdict.best],
        "alike_depths": [names[at] for at in verdict.alike],
        "underfit_depths": [names[at] for at in verdict.too_simple],
        "overfit_depths": [names[at] for at in verdict.overfit],
    }
