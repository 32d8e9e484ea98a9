"""Tables that break drawing tools. Each is a dict of columns whose last one is the target."""

from typing import NamedTuple

import numpy as np

LONG = "Average distance from the front door to the nearest stop, {}"  # 60 characters with its ending
HOSTILE = ["Ціна $30 до $45", "_id", "a<b & c", "50%", "{x}", "-->", "</script>"]


class Awkward(NamedTuple):
    columns: dict
    task: str
    options: dict = {}  # noqa: RUF012 (never changed)
    thin: bool = False  # a visual may refuse it, saying why


def _classes(score, names):
    edges = np.quantile(score, np.linspace(0, 1, len(names) + 1)[1:-1])
    return [names[index] for index in np.searchsorted(edges, score)]


def _with_blanks(values, random):
    return [
        None if blank else value for value, blank in zip(values, random.rand(len(values)) < 0.15, strict=True)
    ]


def _tables():
    random = np.random.RandomState(7)
    a, b, noise = random.rand(3, 240)
    score = np.sin(5 * a) + b + 0.6 * noise
    districts = _classes(score + noise, ["Centre", "Old harbour and docks", "Suburb", "Village", "郊外"])
    many = [f"Class number {index} of the collection" for index in range(20)]
    long = {LONG.format("km"): a.round(3), LONG.format("mi"): b.round(3)}
    gappy = {
        "district": _with_blanks(districts, random),
        "size": _with_blanks((100 * a).round().tolist(), random),
    }
    outlying = {"income": np.append(a[2:] * 50, [9e6, -4e5]).round(1), "age": (b * 60).round()}
    extreme = {"tiny": a * 1e-9, "huge": 1e12 + (b * 5000).round()}
    deep = {"max_depth": 12, "depths": "1-12"}
    wide = {f"measure {index}": random.rand(240).round(2) + 0.3 * score for index in range(30)}
    two = _classes(score, ["no", "yes"])
    yield "twenty-classes", Awkward({"a": a, "b": b, "kind": _classes(score, many)}, "classification")
    yield (
        "long-classes",
        Awkward(
            {**long, LONG.format("id"): _classes(score, [LONG.format(n) for n in "abc"])}, "classification"
        ),
    )
    yield "long-numbers", Awkward({**long, LONG.format("s"): score * 1000}, "regression")
    yield "blanks-classes", Awkward({**gappy, "sold": two}, "classification", {"ask": "more-than"})
    yield "blanks-numbers", Awkward({**gappy, "price": score}, "regression")
    yield "outliers", Awkward({**outlying, "debt": np.append(score[1:], 5e4)}, "regression")
    yield "extreme-classes", Awkward({**extreme, "kind": two}, "classification")
    yield "extreme-large", Awkward({**extreme, "mass": 1e12 * score}, "regression")
    yield "extreme-small", Awkward({**extreme, "gap": 1e-9 * score}, "regression")
    yield (
        "deep-classes",
        Awkward({"a": a, "b": b, "coin": _classes(noise, ["Дорога", "Дешева"])}, "classification", deep),
    )
    yield "deep-numbers", Awkward({"気温": a, "b": b, "y": noise}, "regression", deep)
    yield "thirty-features", Awkward({**wide, "kind": two}, "classification")
    yield (
        "hostile",
        Awkward({HOSTILE[0]: a, HOSTILE[4]: b, "a<b": _classes(score, HOSTILE[1:])}, "classification"),
    )
    six = {"x": [0, 1, 2, 50, 99, 100], "z": [3, 1, 4, 1, 5, 9]}
    yield "six-classes", Awkward({**six, "kind": list("aaaaab")}, "classification", thin=True)
    yield "six-numbers", Awkward({**six, "y": [3.5, 4, 9, 8.5, 20, 1]}, "regression", thin=True)
    yield "one-feature", Awkward({"district": districts, "sold": two}, "classification", thin=True)
    yield "one-class", Awkward({"a": a, "b": b, "kind": ["same"] * 240}, "classification", thin=True)
    yield "constant", Awkward({"a": a, "b": b, "y": [22.7] * 240}, "regression", thin=True)
    yield "one-row", Awkward({"a": [1.5], "b": [2.5], "y": [3.5]}, "regression", thin=True)
    x, z, jitter = random.rand(3, 12_000)
    yield (
        "large-classes",
        Awkward({"x": x, "z": z, "kind": _classes(x + z + jitter, list("abc"))}, "classification"),
    )
    yield "large-numbers", Awkward({"x": x, "z": z, "y": np.sin(6 * x) + z + jitter}, "regression")


TABLES = dict(_tables())


def options_for(visual, name):
    """The options that point a visual at a table, or None if it is not for this kind of target."""
    table, offered = TABLES[name], visual.options()
    if "data" not in offered or visual.only_task not in (None, table.task):
        return None
    options = {"data": table.columns, "target": list(table.columns)[-1], "task": table.task, **table.options}
    options |= {} if "method" in offered else {"trees": 7}  # a hundred would only be slower
    return {key: value for key, value in options.items() if key in offered}
