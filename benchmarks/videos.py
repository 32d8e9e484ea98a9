"""Videos and lessons, against the baselines per second of video."""

import re
import sys
from pathlib import Path
from statistics import median

from jobs import CALIFORNIA, DEFAULT, LARGE, UNSEEN, WAYS, Job
from timing import HERE, RENDER, Run, heading, in_rounds, measure, memory_in_all, probe, row, spans, times

BASELINE_SECONDS = 12  # the length of both baseline videos
MANIM = [RENDER.with_name("manim"), "--disable_caching", "-r", "1920,1080", "--fps", 30]
BASELINES = [
    [*MANIM, HERE / "baselines/sweep_manim.py", "Sweep"],
    [sys.executable, HERE / "baselines/sweep_matplotlib.py", "blit.mp4", "--blit"],
]


class Videos:
    def __init__(self, names: list[str], repeats: int) -> None:
        self.jobs, self.repeats = [Job(name, "mp4") for name in names], repeats
        self._before = in_rounds(BASELINES, 1)

    def _baselines(self, title: str, *columns: str) -> tuple[float, float]:
        """The faster of their runs before and after a section, for a second of video. Begins its table."""
        after = in_rounds(BASELINES, 1)
        stock, blitted = (run.seconds / BASELINE_SECONDS for run in map(min, self._before, after))
        self._before = after
        heading(
            f"{title} (a second takes stock Manim {stock:.2f} s, blitted matplotlib {blitted:.2f} s)",
            *columns,
        )
        return stock, blitted

    def on_default_data(self) -> None:
        timed = [in_rounds(job.ways(), self.repeats) for job in self.jobs]
        baselines = self._baselines(
            *("Videos", "Animation", "Length", "Moving", *WAYS, "Floor"),
            *("Against Manim", "Against matplotlib", "Memory", "Size"),
        )
        for job, runs in zip(self.jobs, timed, strict=True):
            length, (floor, moving) = job.length(), probe("floor", job.name)
            ratios = times([baseline * length / runs[0].seconds for baseline in baselines])
            sizes = f"{runs[0].megabytes:.0f} MB", f"{job.kilobytes() / length:.0f} kB/s"
            row(job.name, f"{length:.0f} s", f"{moving:.0%}", *spans(runs), f"{floor:.2f} s", *ratios, *sizes)
        if (sweep := Job("threshold-sweep", "mp4")) in self.jobs:
            planes, rgb = probe("quality", sweep.name, sweep.file)
            print(f"\nthreshold-sweep against its raw frames: {planes:.1f} dB in YUV, {rgb:.1f} dB in RGB.")
            slow = measure(*sweep.but(speed=0.2).command)
            print(f"At five times the length it takes {slow.megabytes:.0f} MB.")

    def on_other_tables(self) -> None:
        timed: list[tuple[Job, list[Run], dict[str, tuple[Run, float]]]] = []
        for job in filter(Job.takes_a_table, self.jobs):
            tables = [UNSEEN, *[CALIFORNIA] * (job.name != "sample-flow")]  # it needs classes
            commands = [job.command, *job.on(LARGE).ways(), *(job.on(table).command for table in tables)]
            runs = in_rounds(commands, self.repeats)
            by_table = dict(zip([LARGE, *tables], [runs[1], *runs[4:]], strict=True))
            timed.append((job, runs[:4], {t: (run, job.on(t).length()) for t, run in by_table.items()}))
        stock, _ = self._baselines(
            *("Videos of other tables", "Animation"),
            *(f"{table}: against Manim" for table in (UNSEEN, CALIFORNIA, LARGE)),
            *(f"{LARGE}: {way}, against the default" for way in WAYS),
            "Memory",
        )
        for job, (usual, *large), each in timed:
            rates = {table: times([stock * length / run.seconds])[0] for table, (run, length) in each.items()}
            row(
                job.name,
                *(rates.get(table, "–") for table in (UNSEEN, CALIFORNIA, LARGE)),
                *times([run.seconds / usual.seconds for run in large]),
                f"{large[0].megabytes:.0f} MB",
            )

    def lessons(self) -> None:
        lesson = Job("lesson", "mp4", {"narrate": True})
        measure(*Job("table-tour", "json", lesson.options).command)  # the voice is downloaded, once
        timed = {
            table: (in_rounds(lesson.on(table).ways(), self.repeats), lesson.on(table).length())
            for table in (DEFAULT, UNSEEN, LARGE)
        }
        stock, _ = self._baselines("Narrated lessons", "Table", "Length", *WAYS, "Against Manim")
        for table, (runs, length) in timed.items():
            row(table, f"{length:.0f} s", *spans(runs), *times([stock * length / runs[0].seconds]))
        _edits()


def _edits() -> None:
    """Of the project that `render init` writes for the unseen table, narrated."""
    project = Path("render.toml")
    project.unlink()
    measure(RENDER, "init", "--data", "unseen-classification.csv", "--target", "y")
    written = project.read_text("utf-8").replace("# narrate = true", "narrate = true")
    project.write_text(written, "utf-8")
    cold, edits = measure(RENDER, "build", "--force").seconds, []
    sentences = [found.end() for found in re.finditer(r'^say\.(?!opening)\S+ = "', written, re.MULTILINE)]
    for at in sentences[::-1][:: max(len(sentences) // 4, 1)]:  # from the end, so that the places hold
        written = f"{written[:at]}Look. {written[at:]}"
        project.write_text(written, "utf-8")
        edits.append(measure(RENDER, "build", cold=False).seconds)
    edited = _contents("figures")
    megabytes = memory_in_all(RENDER, "build", "--force")
    heading("A lesson's project, with its handout", "Run", "Time", "Share")
    row("From nothing", f"{cold:.1f} s", "")
    for label, seconds in (("median", median(edits)), ("slowest", max(edits))):
        row(f"One sentence changed, {label} of {len(edits)}", f"{seconds:.1f} s", f"{seconds / cold:.0%}")
    same = "the same bytes as" if edited == _contents("figures") else "OTHER BYTES THAN"
    print(f"\nAll its processes together peak at {megabytes:.0f} MB. The edits gave {same} a fresh build.")


def _contents(folder: str) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in Path(folder).iterdir()}
