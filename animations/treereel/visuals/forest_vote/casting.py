"""The rows and nodes that are shown, chosen so that each step's idea can be seen."""

import numpy as np

from treereel.cart import Forest
from treereel.cart.arrays import Floats, Ints
from treereel.visuals.forest_vote.content import LINED_UP, Jury, Offering

CARDS, TRIES = 28, 300
CLEAR_MAJORITY = 0.75


def card_rows(forest: Forest, seed: int) -> Ints:
    """Rows that the first tree drew, repeated and left out in the same proportions as all the others."""
    times, random = forest.times[0], np.random.RandomState(seed)
    if len(times) <= CARDS:
        return np.arange(len(times))
    pool = random.permutation(len(times))[: 20 * CARDS]
    hands = pool[random.rand(TRIES, len(pool)).argsort(axis=1)[:, :CARDS]]
    drawn = times[hands]
    misfit = 2 * np.abs(drawn.mean(axis=1) - times.mean())
    for often in (0, 1):
        misfit += np.abs((drawn == often).mean(axis=1) - (times == often).mean())
    misfit += (drawn.max(axis=1) < min(times.max(), 2)) + (drawn.max(axis=1) > 3) / CARDS
    return np.asarray(hands[misfit.argmin()])


def offerings(forest: Forest) -> list[Offering]:
    """The first tree's root, and if possible a child that was offered other features."""
    root = forest.trees[0].root
    first = None if root.is_leaf else forest.offered(0, root)
    if first is None or first.all():
        return []
    asking = (node for node in root.children if not node.is_leaf)
    below = [Offering(node, offered) for node in asking if (offered := forest.offered(0, node)) is not None]
    below = [one for one in below if not one.offered.all()]
    below.sort(key=lambda one: ((one.offered & first).sum(), -one.node.n))
    return [Offering(root, first), *below[:1]]


def disputed_row(forest: Forest, seed: int) -> Floats:
    """A made-up row on which the trees disagree, though not hopelessly. It mixes two rows that are alike."""
    samples, random = forest.samples, np.random.RandomState(seed)
    first = samples.x[random.randint(len(samples), size=TRIES)]
    distances = np.zeros((TRIES, TRIES))
    for column, categorical in zip(first.T, samples.categorical, strict=True):
        ranks = np.sort(column).searchsorted(column)
        distances += ranks[:, None] != ranks if categorical else 2 * np.abs(ranks[:, None] - ranks) / TRIES
    second = first[np.where(distances > 0, distances, np.inf).argmin(axis=1)]
    tries = np.where((random.rand(*first.shape) < 0.5) | np.isnan(second), first, second)
    answers, results = forest.answers(tries), forest.predict(tries)
    if samples.n_classes:
        agree = answers == results
        misfit = sum(np.abs(own.mean(axis=0) - CLEAR_MAJORITY) for own in (agree, agree[:LINED_UP]))
    else:
        spreads = [own.std(axis=0).argsort().argsort() / TRIES for own in (answers, answers[:LINED_UP])]
        misfit = sum(np.abs(spread - 0.6) for spread in spreads)
    is_old = (tries == first).all(axis=1) | (tries == second).all(axis=1)
    return np.asarray(tries[np.argmin(misfit + np.isnan(tries).sum(axis=1) + is_old / 2)])


def jury_for(forest: Forest, cards: Ints, verdicts: Floats) -> Jury | None:
    """For a card that the first tree left out, and on which its jury is right but not of one mind."""
    left_out = np.flatnonzero(forest.times[0, cards] == 0)
    if not len(left_out):
        return None
    rows = cards[left_out]
    answers = np.where(forest.times[:, rows] == 0, forest.answers(forest.samples.x[rows]), np.nan)
    misses = np.abs(verdicts[rows] - forest.samples.y[rows])
    if forest.samples.n_classes:
        agreeing = (answers == verdicts[rows]).sum(axis=0) / np.isfinite(answers).sum(axis=0)
        misses = (misses > 0) + np.abs(agreeing - CLEAR_MAJORITY)
    chosen = int(misses.argmin() if forest.samples.n_classes else misses.argsort()[len(rows) // 2])
    return Jury(int(left_out[chosen]), answers[:, chosen], float(verdicts[rows[chosen]]))
