"""The linear models that a tree is compared with. Categories are one-hot, blanks take the mean, and rows
count by their weights.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Floats, Ints
from treereel.cart.encoding import Encoding
from treereel.cart.samples import Samples

_MOST_TERMS = 500  # beyond this a polynomial drops the products of different columns
_CHUNK_CELLS = 1 << 19  # rows are expanded a chunk at a time, so memory does not grow with the table
_LOGISTIC_CELLS = 1 << 21  # every step of that fit reads all its rows, so a larger table is sampled


@dataclass(frozen=True, eq=False)
class Polynomial:
    encoding: Encoding
    products: tuple[Ints, ...]  # for each degree from 2: (terms, degree), the columns to multiply
    coefficients: Floats
    constant: float

    def predict(self, x: ArrayLike) -> Floats:
        table = np.asarray(x, dtype=np.float64)
        predicted = np.empty(len(table))
        for rows, terms in _expand(table, self.encoding, self.products):
            predicted[rows] = terms @ self.coefficients + self.constant
        return predicted


@dataclass(frozen=True, eq=False)
class Logistic:
    """The class with the highest `weights @ row + intercepts` wins."""

    encoding: Encoding
    coefficients: Floats  # (classes, columns), for standardised columns
    constants: Floats

    @property
    def weights(self) -> Floats:
        """(classes, columns) in the data's own units. Without categories, the columns are the features."""
        return self.coefficients / self.encoding.scale

    @property
    def intercepts(self) -> Floats:
        return self.constants - self.weights @ self.encoding.mean

    def predict(self, x: ArrayLike) -> Floats:
        table = np.asarray(x, dtype=np.float64)
        predicted = np.empty(len(table))
        for rows, columns in _expand(table, self.encoding, ()):
            predicted[rows] = (columns @ self.coefficients.T + self.constants).argmax(axis=1)
        return predicted


def fit_linear(samples: Samples) -> Polynomial:
    """Ordinary least squares."""
    return fit_ridge(samples, degree=1, alpha=0.0)


def fit_ridge(samples: Samples, degree: int = 2, alpha: float = 1.0) -> Polynomial:
    """scikit-learn's StandardScaler, PolynomialFeatures and Ridge, in that order."""
    encoding = Encoding.learn(samples)
    products = _products(encoding, degree)
    weights = samples.row_weights
    total = sum(weights[rows] @ terms for rows, terms in _expand(samples.x, encoding, products))
    centres = np.asarray(total) / weights.sum()
    level = samples.y[0] + samples.average(samples.y - samples.y[0])
    gram, moments = alpha * np.eye(len(centres)), np.zeros(len(centres))
    for rows, terms in _expand(samples.x, encoding, products):
        roots = np.sqrt(weights[rows])
        terms -= centres
        terms *= roots[:, None]
        gram += terms.T @ terms
        moments += ((samples.y[rows] - level) * roots) @ terms
    # One-hot columns add up to a constant, so without a penalty the system is singular.
    coefficients = np.linalg.lstsq(gram, moments, rcond=1e-13)[0].astype(np.float64)
    return Polynomial(encoding, products, coefficients, float(level - centres @ coefficients))


def fit_logistic(samples: Samples) -> Logistic:
    """Multinomial logistic regression on standardised columns, with a unit L2 penalty."""
    from scipy.optimize import minimize

    encoding = Encoding.learn(samples)
    most = _LOGISTIC_CELLS // (len(encoding) + 4 * samples.n_classes)
    if len(samples) > most:
        samples = samples.take(np.random.RandomState(0).permutation(len(samples))[:most])
    n, weights = len(samples), samples.row_weights
    columns = np.vstack([encoding.standardise(samples.x).T, np.ones(n)])
    actual = samples.y.astype(np.int64), np.arange(n)
    penalised = np.arange(len(columns)) < len(encoding)

    def loss(flat: Floats) -> tuple[float, Floats]:
        coefficients = flat.reshape(samples.n_classes, -1)
        scores = coefficients @ columns
        scores -= scores.max(axis=0)
        shares = np.exp(scores)
        totals = shares.sum(axis=0)
        shares /= totals
        shares[actual] -= 1
        pull = coefficients * penalised
        value = weights @ (np.log(totals) - scores[actual]) + np.vdot(pull, pull) / 2
        return float(value / weights.sum()), ((shares * weights) @ columns.T + pull).ravel() / weights.sum()

    start, limits = np.zeros(samples.n_classes * len(columns)), {"gtol": 1e-7, "ftol": 0.0, "maxiter": 300}
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options=limits).x.reshape(samples.n_classes, -1)
    return Logistic(encoding, best[:, :-1], best[:, -1])


def _products(encoding: Encoding, degree: int) -> tuple[Ints, ...]:
    powers = range(2, degree + 1)
    if len(encoding) > 0 and comb(len(encoding) + degree, degree) <= _MOST_TERMS:
        columns = range(len(encoding))
        return tuple(np.array(list(combinations_with_replacement(columns, power))) for power in powers)
    numeric = np.flatnonzero(np.isnan(encoding.categories))
    return tuple(numeric[:, None].repeat(power, axis=1) for power in powers)


def _expand(x: Floats, encoding: Encoding, products: tuple[Ints, ...]) -> Iterator[tuple[slice, Floats]]:
    step = max(1, _CHUNK_CELLS // (1 + len(encoding) + sum(map(len, products))))
    for first in range(0, len(x), step):
        rows = slice(first, first + step)
        columns = np.ascontiguousarray(encoding.standardise(x[rows]).T)
        yield rows, np.vstack([columns, *(columns[factors.T].prod(axis=0) for factors in products)]).T
