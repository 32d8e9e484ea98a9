"""How often validation-curve's verdicts on depth are wrong, over many seeds and tables. Prints Markdown.

The truth for each table is scikit-learn's repeated cross-validation, so it owes nothing to treereel's own.
"""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from sklearn.model_selection import RepeatedKFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from treereel.visuals.validation_curve import ValidationCurve

DEPTHS = tuple(range(1, 15))
CLEAR = 1.25  # overfitting is clear where the deepest tree has this many times the best's error
Source = dict[str, Any]


class Rates(NamedTuple):
    best: int  # the depth that is truly best
    deepest: float  # the deepest tree's true error, as a multiple of the best's
    condemned: float  # the share of runs that call the best depth too simple or overfit
    named: float  # the share that name overfitting
    excess: float  # the chosen depth's true error above the best's, on average


def made_up(rows: int, seed: int = 0) -> Iterator[tuple[str, Source]]:
    random = np.random.RandomState(seed)
    x = random.rand(rows, 3)
    smooth, boxes = np.sin(6 * x[:, 0]) + x[:, 1], (x[:, 0] > 0.4) & (x[:, 1] > 0.3)
    targets = {
        "boxes, 15% flipped": np.where(boxes ^ (random.rand(rows) < 0.15), "a", "b"),
        "slanted border": np.where(x[:, 0] + x[:, 1] + 0.2 * random.randn(rows) > 1, "a", "b"),
        "noisy wave": smooth + 0.7 * random.randn(rows),
        "clean wave": smooth + 0.05 * random.randn(rows),
    }
    return ((name, {"data": x, "target": y}) for name, y in targets.items())


def true_errors(source: Source, repeats: int) -> list[float]:
    table = ValidationCurve(**source).load()
    columns = [
        values if column.categories is None else values[:, None] == np.arange(len(column.categories))
        for column, values in zip(table.features, table.x.T, strict=True)
    ]
    x, y, total = np.column_stack(columns), table.y, np.zeros(len(DEPTHS))
    kind = DecisionTreeClassifier if table.classes else DecisionTreeRegressor
    for train, held in RepeatedKFold(n_splits=5, n_repeats=repeats, random_state=0).split(x):
        for at, depth in enumerate(DEPTHS):
            miss = kind(max_depth=depth, random_state=0).fit(x[train], y[train]).predict(x[held]) - y[held]
            total[at] += np.sum(miss != 0 if table.classes else miss**2)
    errors: list[float] = (total / len(y) / repeats).tolist()
    return errors


def verdict_of(source: Source, seed: int, folds: str = "auto") -> dict[str, Any]:
    return dict(ValidationCurve(**source, depths=DEPTHS, seed=seed, folds=folds).story().details)  # type: ignore[arg-type]


def rates(source: Source, errors: list[float], seeds: int, folds: str = "auto") -> Rates:
    best, least = DEPTHS[int(np.argmin(errors))], min(errors) or 1e-12
    runs = [verdict_of(source, seed, folds) for seed in range(seeds)]
    return Rates(
        best,
        errors[-1] / least,
        float(np.mean([best in run["underfit_depths"] + run["overfit_depths"] for run in runs])),
        float(np.mean([bool(run["overfit_depths"]) for run in runs])),
        float(np.mean([errors[DEPTHS.index(run["best_depth"])] / least for run in runs])) - 1,
    )


def false_alarms(rows: int, seeds: int) -> float:
    """The share of new tables of coin tosses, where all depths are equal, on which any depth is condemned."""
    alarms = 0
    for seed in range(seeds):
        random = np.random.RandomState(seed)
        run = verdict_of({"data": random.rand(rows, 3), "target": random.choice(["a", "b"], rows)}, seed)
        alarms += bool(run["underfit_depths"] or run["overfit_depths"])
    return alarms / seeds


@click.command(help=__doc__)
@click.option("--seeds", default=40, show_default=True, help="Runs on each table.")
@click.argument("tables", nargs=-1, metavar="[FILE:TARGET]...")
def main(seeds: int, tables: tuple[str, ...]) -> None:
    logging.disable(logging.WARNING)
    sources = [pair for rows in (100, 300, 1000) for pair in made_up(rows)]
    for file, _, target in (table.rpartition(":") for table in tables):
        sources.append((f"{Path(file).stem}: {target}", {"data": file, "target": target}))
    click.echo(
        "| Table | Rows | Best depth | Depth 14's error | Best condemned | Overfitting named | Excess error |"
    )
    click.echo("| --- " * 7 + "|")
    found: dict[str, list[Rates]] = {"auto": [], "none": []}
    for name, source in sources:
        rows = len(ValidationCurve(**source).load().y)
        errors = true_errors(source, 10 if rows < 5000 else 1)
        for folds, each in found.items():
            each.append(rates(source, errors, seeds, folds))
        one = found["auto"][-1]
        shares = f"{one.condemned:.0%} | {one.named:.0%} | {one.excess:.1%}"
        click.echo(f"| {name} | {rows:,} | {one.best} | {one.deepest:.2f}× | {shares} |")
    for folds, each in found.items():
        _, deepest, condemned, named, excess = np.array(each).T
        click.echo(
            f"\n--folds {folds}: best condemned {condemned.mean():.1%}; clear overfitting named "
            f"{named[deepest >= CLEAR].mean():.1%}; excess error {excess.mean():.1%}."
        )
    alarms = (f"{false_alarms(rows, 5 * seeds):.1%} with {rows} rows" for rows in (100, 300, 1000))
    click.echo(f"\nCoin tosses with a depth condemned: {', '.join(alarms)}.")


if __name__ == "__main__":
    main()
