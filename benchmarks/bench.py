"""Time treereel against the scripts that an author would write, in one run. Prints Markdown.

Needs the ffmpeg program (for a baseline), and downloads scikit-learn's California data and a voice once.
"""

import json
import os
import platform
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import chdir
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from jobs import CALIFORNIA, DEFAULT, LARGE, UNSEEN, WAYS, Job
from timing import CACHE, HERE, RENDER, heading, in_rounds, measure, probe, row, spans, times
from videos import Videos

SECTIONS = ("videos", "tables", "lessons", "speech", "slides", "pages", "worksheets", "ensembles")
SECTIONS += ("validation", "figures", "formats", "reading", "engine", "build")
SWEEP, DIAGRAM = Job("threshold-sweep", "mp4"), Job("tree-diagram", "png")


class Bench:
    def __init__(self, names: Sequence[str], languages: Sequence[str], repeats: int) -> None:
        listed = json.loads(measure(RENDER, "list", "--json").output)
        self.kinds = {one["name"]: one["kind"] for one in listed if not names or one["name"] in names}
        self.languages, self.repeats = languages, repeats

    @cached_property
    def _videos(self) -> Videos:
        return Videos(self._of_kind("animation"), self.repeats)

    def videos(self) -> None:
        self._videos.on_default_data()

    def tables(self) -> None:
        self._videos.on_other_tables()

    def lessons(self) -> None:
        self._videos.lessons()

    def speech(self) -> None:
        silent = [SWEEP.but(lang=language) for language in self.languages]
        for job in silent:
            job.but(narrate=True).length()  # the voice is downloaded, once
        self._compare("Speech", "the silent video", [(job.but(narrate=True), job) for job in silent])

    def slides(self) -> None:
        self._in_format("Slides", "pptx", [])

    def pages(self) -> None:
        activity = Job("build-a-tree", "html")
        self._in_format("Pages", "html", [(activity, DIAGRAM)])

    def _in_format(self, title: str, format: str, more: list[tuple[Job, Job]]) -> None:
        pairs = [(replace(job, format=format), job) for job in (SWEEP, DIAGRAM, Job("lesson", "mp4"))]
        self._compare(title, "the mp4 or png", pairs[:2] + more)
        self._rows(pairs[2:], [UNSEEN])

    def worksheets(self) -> None:
        one = Job("worksheet", "pdf")
        jobs = one, one.but(variants=30), one.but(variants=30, answers=True)
        self._compare("Worksheets", "one sheet", [(job, one) for job in jobs])

    def ensembles(self) -> None:
        tree = Job("prediction-surface", "png")
        jobs = [tree.but(method=method) for method in ("forest", "boosting")]
        self._compare("Ensembles", "one tree", [(job, tree) for job in jobs])

    def validation(self) -> None:
        jobs = Job("validation-curve", "png"), Job("depth-search", "mp4"), Job("pruning", "mp4")
        self._compare(
            "Cross-validation", "one split", [(job.but(folds=5), job.but(folds="none")) for job in jobs]
        )

    def _compare(self, title: str, other: str, pairs: Sequence[tuple[Job, Job]]) -> None:
        heading(title, "File", "Options", "Table", *WAYS, f"Against {other}", "Memory", "Size")
        self._rows(pairs, [DEFAULT, UNSEEN, LARGE])

    def _rows(self, pairs: Iterable[tuple[Job, Job]], tables: Sequence[str]) -> None:
        for job, other in pairs:
            options = ", ".join(f"{key}={value}" for key, value in job.options.items())
            for table in tables:
                usual, *runs = in_rounds([other.on(table).command, *job.on(table).ways()], self.repeats)
                sizes = f"{runs[0].megabytes:.0f} MB", f"{job.kilobytes():.0f} kB"
                row(
                    f"{job.name}.{job.format}",
                    options,
                    table,
                    *spans(runs),
                    *times([runs[0].seconds / usual.seconds]),
                    *sizes,
                )

    def figures(self) -> None:
        script = [sys.executable, HERE / "baselines/figures_sklearn.py"]
        heading("Figures on California", "Figure", "scikit-learn's script", *WAYS, "Ratio")
        curve = Job("validation-curve", "png")
        for label, job, figure in (
            ("tree-diagram", DIAGRAM, "tree"),
            ("validation-curve, on one split", curve, "validation"),
            ("validation-curve, with five folds", curve.but(folds=5), "validation"),
        ):
            ways = job.on(CALIFORNIA).but(test_size=0.2).ways()
            runs = in_rounds([[*script, figure, "california.csv", "theirs.png"], *ways], self.repeats + 1)
            row(label, *spans(runs), *times([runs[0].seconds / runs[1].seconds]))
        tables = UNSEEN, CALIFORNIA, LARGE
        heading("Figures (other tables by command)", "Figure", *WAYS, "Memory", "Size", *tables)
        for job in (Job(name, "png") for name in self._of_kind("figure")):
            runs = in_rounds(job.ways(), self.repeats)
            sizes = f"{runs[0].megabytes:.0f} MB", f"{job.kilobytes():.0f} kB"
            others = in_rounds(
                [job.on(table).command for table in tables * job.takes_a_table()], self.repeats
            )
            row(job.name, *spans(runs), *sizes, *(spans(others) or "–" * len(tables)))

    def formats(self) -> None:
        formats = "webm", "gif", "png", "svg", "pdf", "json"
        heading("Formats and languages (time as a multiple of the default's)", "Visual", *formats, "ja", "uk")
        variants = [*(("-o", f"other.{format}") for format in formats), ("--lang", "ja"), ("--lang", "uk")]
        for name, kind in self.kinds.items():
            skipped = 2 * (kind == "figure")
            usual, *others = in_rounds(
                [[RENDER, name, *more] for more in [(), *variants[skipped:]]], self.repeats
            )
            row(name, *"–" * skipped, *times([run.seconds / usual.seconds for run in others]))

    def reading(self) -> None:
        probe("long_tables")
        heading("Reading a table of five features (a tree's facts, whole process)", "Table", "Time", "Memory")
        for label, file, status in (
            ("CSV, 100,000 rows", "large-regression.csv", 0),
            ("xlsx, 100,000 rows", "large.xlsx", 0),
            ("CSV, 1,000,000 rows", "million.csv", 0),
            ("CSV over the row limit, until it is refused", "too-long.csv", 2),
        ):
            options = ["--data", file, "--target", "y", "-o", "facts.json"]
            run = measure(RENDER, "tree-diagram", *options, repeats=self.repeats, status=status)
            row(label, f"{run.seconds:.2f} s", f"{run.megabytes:.0f} MB")

    def engine(self) -> None:
        heading("Fitting", "Model", "Time", "Ratio")
        for model in ("tree", "forest", "boosting"):
            ours, theirs = probe("fit_california", model)
            row(
                f"California, {model}", f"{ours:.3f} s", f"{ours / theirs:.2f}× scikit-learn's {theirs:.3f} s"
            )
        growth = probe("fit_more_rows")
        for power, seconds, before in zip((4, 5, 6), growth, [None, *growth], strict=False):
            ratio = f"{seconds / before:.1f}× the row above" if before else ""
            row(f"{10**power:,} rows, 10 features, depth 8", f"{seconds:.3f} s", ratio)

    def build(self) -> None:
        entries = "".join(f'[visuals.{name}]\nvisual = "{name}"\n' for name in self._of_kind("figure"))
        defaults = '[defaults]\nlang = ["en", "ja", "uk"]\ntheme = ["light", "dark"]\n'
        Path("render.toml").write_text(f'out = "course"\n{defaults}{entries}')
        one, two = in_rounds(
            [[RENDER, "build", "--force", "--jobs", jobs] for jobs in (1, 2)], self.repeats + 1
        )
        heading(f"Building {len(one.output.split())} figures", "Run", "Time", "Ratio")
        row("One job", f"{one.seconds:.2f} s", "")
        row("Two jobs", f"{two.seconds:.2f} s", f"{one.seconds / two.seconds:.2f}× as fast")
        quick = [sys.executable, "-c", "import numpy, click"], [RENDER, "build"], [RENDER, "build", "--check"]
        start, *others = (run.seconds for run in in_rounds(quick, 10))
        for label, seconds in zip(("Nothing to do", "`--check`"), others, strict=True):
            row(label, f"{seconds:.3f} s", f"{seconds / start:.2f}× `import numpy, click`")

    def _of_kind(self, kind: str) -> list[str]:
        return [name for name in self.kinds if self.kinds[name] == kind]


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--visual", "names", multiple=True, help="Only this visual. Repeatable.")
@click.option("--lang", "languages", multiple=True, default=["en"], help="For speech. Repeatable.")
@click.option("--repeats", default=2, show_default=True, help="Runs of each measurement; the fastest counts.")
@click.option("--seed", default=0, show_default=True, help="Gives other generated tables.")
def main(
    sections: tuple[str, ...], names: tuple[str, ...], languages: tuple[str, ...], repeats: int, seed: int
) -> None:
    if not shutil.which("ffmpeg"):
        raise click.ClickException(
            "The matplotlib baseline needs the ffmpeg program. Install it, and run again."
        )
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    os.environ["TREEREEL_CACHE"] = str(CACHE)
    with TemporaryDirectory() as folder, chdir(folder):
        # An installed package has its bytecode, so a checkout gets the same.
        measure(sys.executable, "-m", "compileall", "-q", HERE.parent / "animations")
        for way in ("command", "python"):
            Path(way).mkdir()
        probe("tables", seed)
        bench = Bench(names, languages, repeats)
        for section in sections or SECTIONS:
            getattr(bench, section)()


if __name__ == "__main__":
    main()
