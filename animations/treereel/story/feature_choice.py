"""Which features a picture with one or two axes takes, so that its idea shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from treereel.cart import CRITERIA, Rules, Samples, fit, impurity_importance, scan
from treereel.cart.arrays import Floats, Ints

# Features are judged by trees this deep, on at most this many rows: more would only add noise and time.
JUDGING_DEPTH, JUDGING_ROWS = 4, 4000
STUMP_ROWS = 60_000  # one cut is quick to judge, and should be the real root's if it can
SHORTLIST = 4  # from each of two rankings
CHANCE = 9  # divided by a node's rows: the share of its impurity that a cut seldom removes from noise
BINS = 12  # along an axis, to see how much of it the rows cover
MANY_VALUES, MANY_BANDS = 12, 6  # enough to slide along, and enough for categories or one side of a plane
FEW_VALUES = 3  # so few leave nothing to sweep, and the same staircase at every depth
MANY_SPOTS = 32  # of a plane's BINS × BINS
LAST_RESORT = 1e-4  # of its merit, for a feature with few values, however much it tells
ALIKE = 0.98  # of the best merit; among these the table's own order decides


class FeatureChoice:
    """A feature's merit is what it tells about the target, marked down if its rows would heap up."""

    def __init__(self, samples: Samples, rules: Rules, seed: int) -> None:
        self._stump = rules.max_depth == 1
        depth, most = (1, STUMP_ROWS) if self._stump else (JUDGING_DEPTH, JUDGING_ROWS)
        rows = np.random.RandomState(seed).permutation(len(samples))[:most]
        self._samples = samples.take(np.sort(rows))
        leaf = 1 if self._stump else max(len(rows) // 100, 1)
        self._rules = replace(
            rules,
            criterion=rules.criterion if rules.criterion in CRITERIA else "squared_error",
            min_impurity_decrease=0.0,
            max_depth=depth,
            min_samples_split=2,
            min_samples_leaf=leaf,
            max_leaf_nodes=None,
            ccp_alpha=0.0,
        )
        self._told, self._bins = cache(self._measure), cache(self._bin)

    def best(self, count: int, required: Sequence[int] = ()) -> list[int]:
        """In axis order, beginning with the `required` ones."""
        given = list(dict.fromkeys(required))[:count]
        if len(given) == count:
            return given
        others = [feature for feature in self._shortlist() if feature not in given]
        options = [(*given, *more) for more in combinations(others, count - len(given))]
        merits = np.array([self._merit(option) for option in options])
        chosen = options[int(np.argmax(merits >= merits.max() * (1 if self._stump else ALIKE)))]
        if given:
            return list(chosen)
        # The names of categories read best beside the upright axis.
        return sorted(chosen, key=lambda one: (self._samples.categorical[one], -self._told((one,))[1]))

    def obstacle(self, features: Sequence[int], names: Sequence[str]) -> str:
        """Why these features will make a dull picture, if they will."""
        listed, rows = " and ".join(f"'{names[feature]}'" for feature in features), len(self._samples)
        if self._is_worked_example:
            return ""
        distinct = [len(np.unique(self._known(feature))) for feature in features]
        if len(features) == 1 and distinct[0] <= FEW_VALUES:
            return f"{listed} has only {distinct[0]} value(s), so there are few places to cut."
        if len(features) == 2 and np.prod(distinct) <= MANY_VALUES:
            return f"{listed} have only {distinct[0]} and {distinct[1]} values, so the plane has few cells."
        if (
            len(features) == 2
            and min(distinct) > BINS
            and self._spots(features) < 1.3 * self._widest(features)
        ):
            return f"{listed} nearly repeat each other, so the rows lie along a line."
        if self._told(tuple(features))[0] < CHANCE / 2 / rows and np.ptp(self._samples.y):
            return f"No cut on {listed} does clearly better than chance, so the tree mostly follows noise."
        return ""

    @property
    def _is_worked_example(self) -> bool:
        """So small that every row can be followed."""
        return len(self._samples) < 2 * MANY_VALUES

    def _shortlist(self) -> list[int]:
        """Those that work well together, and those with many values that work alone."""
        samples = self._samples
        features = range(samples.x.shape[1])
        if len(features) <= 2 * SHORTLIST:
            return list(features)
        together = impurity_importance(fit(samples, self._rules))
        alone = [scan(samples, self._rules, one).gain.max(initial=0) * self._variety(one) for one in features]
        rankings = (np.argsort(-np.array(merits), kind="stable") for merits in (together, alone))
        return sorted({int(feature) for ranking in rankings for feature in ranking[:SHORTLIST]})

    def _merit(self, features: tuple[int, ...]) -> float:
        clear, apparent, least_used = self._told(features)
        merit = clear + 0.02 * apparent + 1e-9
        if len(features) == 1:
            few = len(np.unique(self._known(features[0]))) <= FEW_VALUES and not self._is_worked_example
            return merit * self._variety(features[0]) ** 2 * (LAST_RESORT if few else 1)
        varieties = [self._variety(feature, MANY_BANDS) for feature in features]
        many = MANY_SPOTS / (2 if all(self._samples.categorical[feature] for feature in features) else 1)
        filled = min(self._spots(features) / min(many, len(self._samples) / 2), 1)
        both_cut = 0.8 + 0.2 * min(least_used / 0.03, 1)
        return float(merit * filled**2 * np.sqrt(np.prod(varieties)) * both_cut)

    def _measure(self, features: tuple[int, ...]) -> tuple[float, float, float]:
        """The share of impurity removed beyond chance, and in all; and the lesser feature's part in it."""
        tree = fit(self._samples.select(features), self._rules)
        if tree.root.is_leaf:
            return 0.0, 0.0, 0.0
        nodes, splits, whole = tree.structure, tree.split_ids, tree.root.impurity * tree.root.weight
        gains, shares = nodes.gain[splits], nodes.weight[splits] / whole
        chance = CHANCE * (nodes.n_children[splits] - 1)
        clear = np.maximum(gains - chance * nodes.impurity[splits] / nodes.n[splits], 0) * shares
        asked = nodes.questions.features[splits]
        least = np.bincount(asked, clear, minlength=len(features)).min() / (clear.sum() or 1)
        return float(clear.sum()), float(gains @ shares), float(least)

    def _variety(self, feature: int, many: int = MANY_VALUES) -> float:
        """From 0 to 1. Categories have no order to slide along, and blanks no place on the axis."""
        known, rows = self._known(feature), len(self._samples)
        many, ordered = (MANY_BANDS, 0.7) if self._samples.categorical[feature] else (many, 1)
        enough = min(_effective_count(known) / min(many, max(rows / 3, 1)), 1)
        return float(enough * ordered * np.sqrt(len(known) / rows))

    def _spots(self, features: Sequence[int]) -> float:
        across, up = map(self._bins, features)
        return _effective_count(across * (max(up) + 2) + up)

    def _widest(self, features: Sequence[int]) -> float:
        return max(_effective_count(self._bins(feature)) for feature in features)

    def _bin(self, feature: int) -> Ints:
        """By rank, since an axis adapts to skewed values."""
        values = self._samples.x[:, feature]
        return np.searchsorted(np.sort(values), values) * BINS // len(values)

    def _known(self, feature: int) -> Floats:
        values = self._samples.x[:, feature]
        return values[~np.isnan(values)]


def _effective_count(values: Floats | Ints) -> float:
    """How many equally common values would be as varied."""
    shares = np.unique(values, return_counts=True)[1] / max(len(values), 1)
    return float(np.exp(-shares @ np.log(shares)))
