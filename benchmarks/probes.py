"""Measurements that need to be inside a process: python probes.py NAME [arguments]."""

import csv
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np


def _fastest(work: Callable[[], object], repeats: int) -> float:
    spans = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        spans.append(time.perf_counter() - start)
    return min(spans)


def _write(name: str, columns: dict[str, Iterable[Any]]) -> None:
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])


def _random_rows(count: int, features: int, seed: int) -> tuple[Any, Any]:
    random = np.random.RandomState(seed)
    x = random.randn(count, features).round(4)
    return x, np.sin(2 * x[:, 0]) + x[:, 1] * (x[:, 2] > 0) + 0.5 * random.randn(count)


def tables(seed: str) -> Sequence[float]:
    """California; 100,000 rows of five features; and a table with text and blanks, drawn from the seed."""
    from sklearn.datasets import fetch_california_housing

    houses = fetch_california_housing()
    _write(
        "california.csv",
        {**dict(zip(houses.feature_names, houses.data.T, strict=True)), "MedHouseVal": houses.target},
    )
    for name, count in (("large", 100_000), ("unseen", 2_000)):
        x, y = _random_rows(count, 5, int(seed))
        columns: dict[str, Any] = {f"measure {index}": values for index, values in enumerate(x.T)}
        if name == "unseen":
            columns["measure 0"] = np.where(x[:, 4] > 1.3, "", x[:, 0].astype(str))
            columns["measure 2"] = np.array(["north", "east", "south", "west"])[
                np.digitize(x[:, 2], [-1, 0, 1])
            ]
        classes = np.array(["low", "middle", "high"])[np.digitize(y, [-0.5, 0.5])]
        _write(f"{name}-regression.csv", {**columns, "y": y.round(3)})
        _write(f"{name}-classification.csv", {**columns, "y": classes})
    return []


def long_tables() -> Sequence[float]:
    """The 100,000 rows as a workbook, ten times over, and twenty times over."""
    import polars

    polars.read_csv("large-regression.csv").write_excel("large.xlsx")
    header, rows = Path("large-regression.csv").read_text().split("\n", 1)
    for name, copies in (("million.csv", 10), ("too-long.csv", 20)):
        Path(name).write_text(f"{header}\n{rows * copies}")
    return []


def floor(name: str) -> Sequence[float]:
    """Seconds of imports plus a core's share of the encoding, and the share of frames that are encoded."""
    start = time.perf_counter()
    from treereel import render
    from treereel.output import cores, video

    import_module("treereel.backends.manim.performance")
    imports, spans = time.perf_counter() - start, []

    class Watched(video.Mp4):
        def _encode(self, frame: Any) -> None:
            start = time.thread_time()
            super()._encode(frame)
            spans.extend([time.thread_time() - start] * (frame is not None))

    video.ENCODERS["mp4"], count, cores.CORES = Watched, cores.CORES, 1
    picture = render(name)
    picture.save("floor.mp4")
    return imports + sum(spans) / count, len(spans) / picture._story.steps[-1].end


def quality(name: str, video: str) -> Sequence[float]:
    """PSNR of the video against the raw frames: in its own planes, then in RGB."""
    import av

    from treereel import render
    from treereel.backends.manim.performance import perform

    errors = []
    with av.open(video) as file:
        frames = file.decode(video=0)

        class Judge:
            def add(self, pixels: Any, changed: object, count: int) -> None:
                raw = av.VideoFrame.from_ndarray(pixels, "rgba").reformat(
                    format="yuv420p", dst_colorspace="ITU709"
                )
                shown = [next(frames) for _ in range(count)][-1]
                rgb = shown.reformat(
                    format="rgb24", src_colorspace="ITU709", interpolation=ACCURATE
                ).to_ndarray()
                pairs = (raw.to_ndarray(), shown.to_ndarray()), (pixels[..., :3], rgb)
                errors.extend([[np.mean(np.square(a.astype(np.float32) - b)) for a, b in pairs]] * count)

            def end_step(self) -> None:
                pass

        perform(render(name)._story, [Judge()])
    return list(10 * np.log10(255**2 / np.mean(errors, axis=0)))


ACCURATE = 0x2 | 0x2000 | 0x40000  # FFmpeg's bilinear chroma at full width, rounded exactly


def fit_california(model: str) -> Sequence[float]:
    """Our time, then scikit-learn's on one core: for an unlimited tree, or for 100 trees or stages."""
    from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
    from sklearn.tree import DecisionTreeRegressor

    from treereel.cart import Rules, Samples, fit, fit_boosted, fit_forest

    table = np.loadtxt("california.csv", delimiter=",", skiprows=1)
    x, y = table[:, :-1], table[:, -1]
    samples, rules = Samples(x, y, 0, (False,) * x.shape[1]), Rules("squared_error", None)
    ours, theirs = {
        "tree": (lambda: fit(samples, rules), DecisionTreeRegressor()),
        "forest": (lambda: fit_forest(samples, rules, 100, 0, 2), RandomForestRegressor(max_features=2)),
        "boosting": (
            lambda: fit_boosted(samples, Rules("squared_error", 3), 100, 0.1),
            GradientBoostingRegressor(),
        ),
    }[model]
    repeats = 5 if model == "tree" else 1
    return _fastest(ours, repeats), _fastest(lambda: theirs.fit(x, y), repeats)


def fit_more_rows() -> Sequence[float]:
    """Depth 8, on 10,000 to 1,000,000 rows."""
    from treereel.cart import Rules, Samples, fit

    tables = {power: Samples(*_random_rows(10**power, 10, 0), 0, (False,) * 10) for power in (4, 5, 6)}
    return [
        _fastest(partial(fit, rows, Rules("squared_error", 8)), 7 - power) for power, rows in tables.items()
    ]


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](*sys.argv[2:]))
