"""Small typed-in tables and seeded random ones."""

from dataclasses import asdict, replace

import numpy as np

from treereel.cart import Rules, Samples


def table(x, y, n_classes=0, categorical=()):
    return Samples(
        np.array(x, dtype=float).reshape(len(y), -1), np.array(y, dtype=float), n_classes, categorical
    )


ICE_CREAM = table([22, 24, 26, 28, 30, 32], [38, 42, 60, 66, 82, 88])
FOUR_FLATS = table([40, 60, 80, 100], [60, 70, 110, 130])
TEN_FLATS = table(
    [(40, 1), (45, 2), (60, 3), (70, 3), (90, 2), (55, 3), (80, 3), (85, 4), (100, 3), (110, 4)],
    [0] * 5 + [1] * 5,
    2,
)
CRITERIA = ["gini", "entropy", "squared_error"]


def random_table(seed, criterion, rows=60, *, blanks=False, categories=False, repeats=True):
    """Three features whose values are exact in float32, and a noisy target that depends on them."""
    random = np.random.RandomState(seed)
    spans = random.choice([2, 5, 40, 4000], 3) if repeats else np.full(3, 10**6)
    categorical = random.rand(3) < (0.6 if categories else 0)
    spans = np.where(categorical, random.randint(2, 6, 3), spans)
    x = random.randint(spans, size=(rows, 3)).astype(float)
    y = np.sin(5 * x / spans).sum(axis=1) + random.randn(rows)
    if blanks:
        x[random.rand(rows, 3) < random.choice([0, 0.1, 0.5], 3)] = np.nan
    if criterion == "squared_error":
        return Samples(x, y, 0, tuple(categorical))
    classes = random.randint(2, 6)
    return Samples(x, y.argsort().argsort() * classes // rows, classes, tuple(categorical))


def random_rules(seed, criterion):
    random = np.random.RandomState(seed)
    return Rules(
        criterion,
        max_depth=[None, None, 2, 5][random.randint(4)],
        min_samples_split=int(random.choice([2, 2, 9])),
        min_samples_leaf=int(random.choice([1, 1, 2, 5])),
    )


def with_weights(samples, seed):
    """Whole, fractional or wildly unequal weights."""
    random, n = np.random.RandomState(seed), len(samples)
    kinds = random.randint(1, 4, n), random.rand(n) + 0.01, 10 ** random.uniform(-2, 2, n)
    return replace(samples, weights=kinds[seed % 3])


def their_settings(rules):
    return {
        name: value for name, value in asdict(rules).items() if name != "categories" and value is not None
    }


def outline(tree):
    """Everything that makes two trees the same, apart from their ids."""
    return [(node.depth, node.rows.tolist(), node.stopped or node.question) for node in tree.nodes]


# Quinlan (1986), Induction of decision trees, table 1.
WEATHER = {
    "Outlook": [{"S": "Sunny", "O": "Overcast", "R": "Rain"}[day] for day in "SSORRROSSRSOOR"],
    "Temperature": [{"H": "Hot", "M": "Mild", "C": "Cool"}[day] for day in "HHHMCCCMCMMMHM"],
    "Humidity": [{"H": "High", "N": "Normal"}[day] for day in "HHHHNNNHNNNHNH"],
    "Wind": [{"W": "Weak", "S": "Strong"}[day] for day in "WSWWWSSWWWSSWS"],
    "Play": [{"Y": "Yes", "N": "No"}[day] for day in "NNYYYNYNYYYYYN"],
}
