"""Time treereel against the scripts that an author would write, in one run. Prints Markdown.

Needs the ffmpeg program (for a baseline) and scikit-learn's California data, which is downloaded once.
"""

import json
import os
import platform
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from timing import HERE, RENDER, Run, heading, measure, probe, row, times

BASELINE_SECONDS = 12  # the length of both baseline videos
SECTIONS = ("videos", "figures", "tables", "formats", "reading", "engine", "build")
NUMERIC = ("staircase", "staircase-grid", "forest-smoothing", "prediction-surface")
NUMERIC += ("validation-curve", "stopping-rules", "tree-vs-line", "tree-anatomy")  # as their default data are


class Bench:
    def __init__(self, names: tuple[str, ...], repeats: int) -> None:
        listed = json.loads(measure(RENDER, "list", "--json").output)
        self.kinds = {one["name"]: one["kind"] for one in listed if not names or one["name"] in names}
        self.repeats = repeats
        self._usual: dict[str, Run] = {}

    def videos(self) -> None:
        scripts = HERE / "baselines"
        manim = [RENDER.with_name("manim"), "--disable_caching", "-r", "1920,1080", "--fps", 30]
        stock = (
            measure(*manim, scripts / "sweep_manim.py", "Sweep", repeats=self.repeats).seconds
            / BASELINE_SECONDS
        )
        blit = [sys.executable, scripts / "sweep_matplotlib.py", "blit.mp4", "--blit"]
        blitted = measure(*blit, repeats=self.repeats).seconds / BASELINE_SECONDS
        heading(
            f"Videos (a second takes stock Manim {stock:.2f} s, blitted matplotlib {blitted:.2f} s)",
            *("Animation", "Length", "Moving", "Command", "Floor", "Python", "Build"),
            *("Against Manim", "Against matplotlib", "Memory", "Size"),
        )
        for name in self._of_kind("animation"):
            run, length = self._default(name), self._length(name)
            rate = Path(f"{name}.mp4").stat().st_size / 1000 / length
            floor, moving = probe("floor", name)
            spans = [f"{seconds:.2f} s" for seconds in (run.seconds, floor, *self._other_ways(name))]
            ratios = times([baseline * length / run.seconds for baseline in (stock, blitted)])
            row(
                name,
                f"{length:.0f} s",
                f"{moving:.0%}",
                *spans,
                *ratios,
                f"{run.megabytes:.0f} MB",
                f"{rate:.0f} kB/s",
            )
        if "threshold-sweep" in self.kinds:
            planes, rgb = probe("quality", "threshold-sweep", "threshold-sweep.mp4")
            slow = measure(RENDER, "threshold-sweep", "--speed", 0.2, "-o", "slow.mp4")
            print(f"\nthreshold-sweep against its raw frames: {planes:.1f} dB in YUV, {rgb:.1f} dB in RGB.")
            print(f"At five times the length it takes {slow.megabytes:.0f} MB.")

    def figures(self) -> None:
        script = [sys.executable, HERE / "baselines/figures_sklearn.py"]
        theirs = {
            name: measure(*script, figure, "california.csv", "theirs.png", repeats=self.repeats).seconds
            for name, figure in (("tree-diagram", "tree"), ("validation-curve", "validation"))
        }
        heading("Figures on California", "Figure", "scikit-learn's script", "Command", "Ratio")
        for name in (name for name in theirs if name in self.kinds):
            options = ["--data", "california.csv", "--target", "MedHouseVal", "--test-size", 0.2]
            ours = measure(RENDER, name, *options, repeats=self.repeats).seconds
            row(name, f"{theirs[name]:.2f} s", f"{ours:.2f} s", *times([theirs[name] / ours]))
        columns = "Figure", "Command", "Python", "Build", "Against the script's tree", "Memory", "Size"
        heading("Figures on their default data", *columns)
        for name in self._of_kind("figure"):
            run, size = self._default(name), Path(f"{name}.png").stat().st_size / 1000
            spans = [f"{seconds:.2f} s" for seconds in (run.seconds, *self._other_ways(name))]
            row(
                name,
                *spans,
                *times([theirs["tree-diagram"] / run.seconds]),
                f"{run.megabytes:.0f} MB",
                f"{size:.0f} kB",
            )

    def tables(self) -> None:
        columns = "Visual", "100,000 rows", "Python", "Build", "Memory", "Unseen table", "California"
        heading("Other tables (time as a multiple of the default's)", *columns)
        for name in self.kinds:
            if "--data " not in measure(RENDER, name, "--help").output:
                continue
            task, usual = "regression" if name in NUMERIC else "classification", self._default(name).seconds
            large, unseen = (
                measure(RENDER, name, "--data", f"{size}-{task}.csv", "--target", "y", repeats=self.repeats)
                for size in ("large", "unseen")
            )
            others = self._other_ways(name, data=f"large-{task}.csv", target="y")
            houses = ["--data", "california.csv", "--target", "MedHouseVal"]
            california = [] if name == "sample-flow" else [measure(RENDER, name, *houses).seconds / usual]
            ratios = times([seconds / usual for seconds in (large.seconds, *others)])
            row(
                name,
                *ratios,
                f"{large.megabytes:.0f} MB",
                *times([unseen.seconds / usual]),
                *times(california) or "–",
            )

    def formats(self) -> None:
        formats = "webm", "gif", "png", "svg", "pdf", "html", "json"
        heading("Formats and languages (time as a multiple of the default's)", "Visual", *formats, "ja", "uk")
        for name, kind in self.kinds.items():
            usual = self._default(name).seconds
            variants = [("-o", f"other.{format}") for format in formats] + [
                ("--lang", "ja"),
                ("--lang", "uk"),
            ]
            skipped = 3 * (kind == "figure")
            row(
                name,
                *"–" * skipped,
                *times([measure(RENDER, name, *more).seconds / usual for more in variants[skipped:]]),
            )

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
        ours, theirs, *growth = probe("fits")
        heading("Fitting", "Tree", "Time", "Ratio")
        row("California, unlimited", f"{ours:.3f} s", f"{ours / theirs:.2f}× scikit-learn's {theirs:.3f} s")
        for power, seconds, before in zip((4, 5, 6), growth, [None, *growth], strict=False):
            ratio = f"{seconds / before:.1f}× the row above" if before else ""
            row(f"{10**power:,} rows, 10 features, depth 8", f"{seconds:.3f} s", ratio)

    def build(self) -> None:
        entries = (
            f'[visuals.{name}]\nvisual = "{name}"\nlang = ["en", "ja", "uk"]\n'
            for name in self._of_kind("figure")
        )
        Path("render.toml").write_text('out = "course"\n' + "".join(entries))
        one, two = (
            measure(RENDER, "build", "--force", "--jobs", jobs, repeats=self.repeats) for jobs in (1, 2)
        )
        start = measure(sys.executable, "-c", "import numpy, click", repeats=10).seconds
        heading(f"Building {len(one.output.split())} figures", "Run", "Time", "Ratio")
        row("One job", f"{one.seconds:.2f} s", "")
        row("Two jobs", f"{two.seconds:.2f} s", f"{one.seconds / two.seconds:.2f}× as fast")
        for label, more in (("Nothing to do", []), ("`--check`", ["--check"])):
            seconds = measure(RENDER, "build", *more, repeats=10).seconds
            row(label, f"{seconds:.3f} s", f"{seconds / start:.2f}× `import numpy, click`")

    def _of_kind(self, kind: str) -> list[str]:
        return [name for name in self.kinds if self.kinds[name] == kind]

    def _default(self, name: str) -> Run:
        if name not in self._usual:
            self._usual[name] = measure(RENDER, name, repeats=self.repeats)
        return self._usual[name]

    def _length(self, name: str) -> float:
        measure(RENDER, name, "-o", "facts.json")
        return float(json.loads(Path("facts.json").read_text())["steps"][-1]["end"])

    def _other_ways(self, name: str, **options: str) -> list[float]:
        """Seconds through the Python interface, and through a build."""
        output = "api.mp4" if self.kinds[name] == "animation" else "api.png"
        script = f"import treereel; treereel.render({name!r}, **{options!r}).save({output!r})"
        settings = "".join(f'{key} = "{value}"\n' for key, value in {"visual": name, **options}.items())
        Path("render.toml").write_text(f'out = "single"\n[visuals.one]\n{settings}')
        commands = [sys.executable, "-c", script], [RENDER, "build", "--force"]
        return [measure(*command, repeats=self.repeats).seconds for command in commands]


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--visual", "names", multiple=True, help="Only this visual. Repeatable.")
@click.option("--repeats", default=2, show_default=True, help="Runs of each main measurement.")
@click.option("--seed", default=0, show_default=True, help="Gives other generated tables.")
def main(sections: tuple[str, ...], names: tuple[str, ...], repeats: int, seed: int) -> None:
    if not shutil.which("ffmpeg"):
        raise click.ClickException(
            "The matplotlib baseline needs the ffmpeg program. Install it, and run again."
        )
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with TemporaryDirectory() as folder, chdir(folder):
        # An installed package has its bytecode, so a checkout gets the same.
        measure(sys.executable, "-m", "compileall", "-q", HERE.parent / "animations")
        probe("tables", seed)
        bench = Bench(names, repeats)
        for section in sections or SECTIONS:
            getattr(bench, section)()


if __name__ == "__main__":
    main()
