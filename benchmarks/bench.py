"""Time treereel against the scripts that an author would write, in one run. Prints Markdown.

Needs the ffmpeg program (for a baseline), and downloads scikit-learn's California data and a voice once.
"""

import json
import os
import platform
import re
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from timing import CACHE, HERE, RENDER, heading, in_rounds, measure, memory_in_all, probe, row, times

BASELINE_SECONDS = 12  # the length of both baseline videos
MANIM = [RENDER.with_name("manim"), "--disable_caching", "-r", "1920,1080", "--fps", 30]
BASELINES = [
    [*MANIM, HERE / "baselines/sweep_manim.py", "Sweep"],
    [sys.executable, HERE / "baselines/sweep_matplotlib.py", "blit.mp4", "--blit"],
]
SECTIONS = ("videos", "lesson", "slides", "figures", "tables", "formats", "reading", "engine", "build")
HOUSES = ("--data", "california.csv", "--target", "MedHouseVal")
NUMERIC = ("staircase", "staircase-grid", "forest-smoothing", "prediction-surface")
NUMERIC += ("validation-curve", "stopping-rules", "tree-vs-line", "tree-anatomy")  # as their default data are


class Bench:
    def __init__(self, names: tuple[str, ...], repeats: int) -> None:
        listed = json.loads(measure(RENDER, "list", "--json").output)
        self.kinds = {one["name"]: one["kind"] for one in listed if not names or one["name"] in names}
        self.repeats = repeats

    def videos(self) -> None:
        before = in_rounds(BASELINES, self.repeats)
        timed = {name: in_rounds(self._ways(name), self.repeats) for name in self._of_kind("animation")}
        fastest = map(min, before, in_rounds(BASELINES, self.repeats))
        stock, blitted = (run.seconds / BASELINE_SECONDS for run in fastest)
        heading(
            f"Videos (a second takes stock Manim {stock:.2f} s, blitted matplotlib {blitted:.2f} s)",
            *("Animation", "Length", "Moving", "Command", "Python", "Build", "Floor"),
            *("Against Manim", "Against matplotlib", "Memory", "Size"),
        )
        for name, runs in timed.items():
            length, (floor, moving) = self._length(name), probe("floor", name)
            spans = [f"{seconds:.2f} s" for seconds in (*(run.seconds for run in runs), floor)]
            ratios = times([baseline * length / runs[0].seconds for baseline in (stock, blitted)])
            sizes = f"{runs[0].megabytes:.0f} MB", f"{_kilobytes(f'{name}.mp4') / length:.0f} kB/s"
            row(name, f"{length:.0f} s", f"{moving:.0%}", *spans, *ratios, *sizes)
        if "threshold-sweep" in self.kinds:
            planes, rgb = probe("quality", "threshold-sweep", "threshold-sweep.mp4")
            slow = measure(RENDER, "threshold-sweep", "--speed", 0.2, "-o", "slow.mp4")
            print(f"\nthreshold-sweep against its raw frames: {planes:.1f} dB in YUV, {rgb:.1f} dB in RGB.")
            print(f"At five times the length it takes {slow.megabytes:.0f} MB.")

    def lesson(self) -> None:
        """The lesson that `render init` writes for the unseen table, narrated."""
        table, project = ["--data", "unseen-classification.csv", "--target", "y"], Path("render.toml")
        project.unlink(missing_ok=True)
        measure(RENDER, "init", *table)
        measure(RENDER, "table-tour", "--narrate", "-o", "facts.json")  # the voice is downloaded, once
        written = project.read_text("utf-8").replace("# narrate = true", "narrate = true")
        written = written.replace('formats = ["mp4", ', 'formats = ["mp4", "json", ', 1)
        sentences = [found.end() for found in re.finditer(r'^say\.(?!opening)\S+ = "', written, re.MULTILINE)]
        before, colds, edits = measure(*BASELINES[0]), [], []
        for _ in range(self.repeats):
            project.write_text(written, "utf-8")
            colds.append(measure(RENDER, "build", "--force").seconds)
        length = json.loads(Path("figures/lesson.json").read_text("utf-8"))["steps"][-1]["end"]
        for at in sentences[::-1][:: max(len(sentences) // 4, 1)]:  # from the end, so that the places hold
            written = f"{written[:at]}Look. {written[at:]}"
            project.write_text(written, "utf-8")
            edits.append(measure(RENDER, "build", cold=False).seconds)
        edited = _contents("figures")
        megabytes = memory_in_all(RENDER, "build", "--force")
        stock, cold = min(before, measure(*BASELINES[0])).seconds / BASELINE_SECONDS, min(colds)
        heading(f"A narrated lesson of {length:.0f} s, with its handout", "Run", "Time", "Ratio")
        row(
            "From nothing",
            f"{cold:.1f} s",
            f"{stock * length / cold:.1f}× stock Manim ({stock:.2f} s a second)",
        )
        for label, seconds in (("median", median(edits)), ("slowest", max(edits))):
            row(
                f"One sentence changed, {label} of {len(edits)}",
                f"{seconds:.1f} s",
                f"{seconds / cold:.0%} of that",
            )
        same = "the same bytes as" if edited == _contents("figures") else "OTHER BYTES THAN"
        print(
            f"\nAll its processes together peak at {megabytes:.0f} MB. The edits gave {same} a fresh build."
        )

    def slides(self) -> None:
        heading("Slides", "Deck", "Time", "Against the mp4 or png", "Size")
        lesson = ["lesson", "--data", "unseen-classification.csv", "--target", "y", "--narrate"]
        for words in (["threshold-sweep"], ["tree-diagram"], lesson):
            usual, deck = in_rounds([[RENDER, *words], [RENDER, *words, "-o", "deck.pptx"]], self.repeats)
            size = f"{_kilobytes('deck.pptx') / 1000:.1f} MB"
            row(words[0], f"{deck.seconds:.2f} s", *times([deck.seconds / usual.seconds]), size)

    def figures(self) -> None:
        script, theirs = [sys.executable, HERE / "baselines/figures_sklearn.py"], {}
        heading("Figures on California", "Figure", "scikit-learn's script", "Command", "Ratio")
        for name, figure in (("tree-diagram", "tree"), ("validation-curve", "validation")):
            pair = (
                [*script, figure, "california.csv", "theirs.png"],
                [RENDER, name, *HOUSES, "--test-size", 0.2],
            )
            theirs[name], ours = (run.seconds for run in in_rounds(pair, self.repeats + 1))
            row(name, f"{theirs[name]:.2f} s", f"{ours:.2f} s", *times([theirs[name] / ours]))
        columns = "Figure", "Command", "Python", "Build", "Against the script's tree", "Memory", "Size"
        heading("Figures on their default data", *columns)
        for name in self._of_kind("figure"):
            runs = in_rounds(self._ways(name), self.repeats)
            spans, ratio = [f"{run.seconds:.2f} s" for run in runs], theirs["tree-diagram"] / runs[0].seconds
            row(
                name,
                *spans,
                *times([ratio]),
                f"{runs[0].megabytes:.0f} MB",
                f"{_kilobytes(f'{name}.png'):.0f} kB",
            )

    def tables(self) -> None:
        columns = "Visual", "Memory", "100,000 rows", "Python", "Build", "Unseen table", "California"
        heading("Other tables (time as a multiple of the default command's)", *columns)
        for name in self.kinds:
            if "--data " not in measure(RENDER, name, "--help").output:
                continue
            task, no_houses = "regression" if name in NUMERIC else "classification", name == "sample-flow"
            commands = [[RENDER, name], *self._ways(name, data=f"large-{task}.csv", target="y")]
            commands.append([RENDER, name, "--data", f"unseen-{task}.csv", "--target", "y"])
            usual, *others = in_rounds(commands + [[RENDER, name, *HOUSES]] * (not no_houses), self.repeats)
            ratios = times([run.seconds / usual.seconds for run in others])
            row(name, f"{others[0].megabytes:.0f} MB", *ratios, *"–" * no_houses)

    def formats(self) -> None:
        formats = "webm", "gif", "png", "svg", "pdf", "html", "json"
        heading("Formats and languages (time as a multiple of the default's)", "Visual", *formats, "ja", "uk")
        variants = [*(("-o", f"other.{format}") for format in formats), ("--lang", "ja"), ("--lang", "uk")]
        for name, kind in self.kinds.items():
            skipped = 3 * (kind == "figure")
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
        ours, theirs, *growth = probe("fits")
        heading("Fitting", "Tree", "Time", "Ratio")
        row("California, unlimited", f"{ours:.3f} s", f"{ours / theirs:.2f}× scikit-learn's {theirs:.3f} s")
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

    def _length(self, name: str) -> float:
        measure(RENDER, name, "-o", "facts.json")
        return float(json.loads(Path("facts.json").read_text())["steps"][-1]["end"])

    def _ways(self, name: str, **options: str) -> list[list[object]]:
        """The same picture through the command, the Python interface and a build."""
        output = "api.mp4" if self.kinds[name] == "animation" else "api.png"
        script = f"import treereel; treereel.render({name!r}, **{options!r}).save({output!r})"
        settings = "".join(f'{key} = "{value}"\n' for key, value in {"visual": name, **options}.items())
        Path("render.toml").write_text(f'out = "single"\n[visuals.one]\n{settings}')
        flags = [word for key, value in options.items() for word in (f"--{key}", value)]
        return [[RENDER, name, *flags], [sys.executable, "-c", script], [RENDER, "build", "--force"]]


def _contents(folder: str) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in Path(folder).iterdir()}


def _kilobytes(file: str) -> float:
    return Path(file).stat().st_size / 1000


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--visual", "names", multiple=True, help="Only this visual. Repeatable.")
@click.option("--repeats", default=2, show_default=True, help="Runs of each measurement; the fastest counts.")
@click.option("--seed", default=0, show_default=True, help="Gives other generated tables.")
def main(sections: tuple[str, ...], names: tuple[str, ...], repeats: int, seed: int) -> None:
    if not shutil.which("ffmpeg"):
        raise click.ClickException(
            "The matplotlib baseline needs the ffmpeg program. Install it, and run again."
        )
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    os.environ["TREEREEL_CACHE"] = str(CACHE)
    with TemporaryDirectory() as folder, chdir(folder):
        # An installed package has its bytecode, so a checkout gets the same.
        measure(sys.executable, "-m", "compileall", "-q", HERE.parent / "animations")
        probe("tables", seed)
        bench = Bench(names, repeats)
        for section in sections or SECTIONS:
            getattr(bench, section)()


if __name__ == "__main__":
    main()
