"""Drawing one job, and what can be said of that beforehand: its cost, and the modules that it needs."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from treereel.errors import InputError
from treereel.output.filming import Progress
from treereel.output.saving import check_early, save
from treereel.project.jobs import SHOWING_A_STEP, Job
from treereel.project.report import Failure
from treereel.registry import LESSON, visual_or_material

# Against a figure's still. These only order the jobs and weigh the progress bar, so rough is enough.
VIDEO_COSTS, SCENE_COST, STORY_COST = {"mp4": 15, "html": 40, "pptx": 20, "gif": 15, "webm": 40}, 2, 0.2
LESSON_COST = 8  # animations
MANIM, PAINTER = "treereel.backends.manim.performance", "treereel.backends.matplotlib.painter"
STILL_PAINTERS = {"animation": "treereel.backends.cairo", "figure": PAINTER}
LIBRARIES = {
    "mp4": ("treereel.output.reel", MANIM),
    "webm": ("treereel.output.reel", MANIM),
    "gif": ("treereel.output.gif", MANIM),
    "pptx": ("treereel.output.slides",),
    "png": ("treereel.output.png",),
    "svg": (PAINTER, "matplotlib.backends.backend_svg"),
    "pdf": (PAINTER, "matplotlib.backends.backend_pdf"),
}


class Outcome(NamedTuple):
    notices: tuple[str, ...] = ()
    failure: Failure | None = None


def draw(job: Job, folder: Path, progress: Progress) -> Outcome:
    formats = _formats(job)
    try:
        step = str(job.step) if job.step is not None and SHOWING_A_STEP & formats else None
        paths = [folder / f"{Path(job.stem).name}.{format}" for format in sorted(formats)]
        visual = visual_or_material(job.visual)(**job.options)
        check_early(visual, paths)
        story = visual.story()
        save(story, paths, step, progress)
    except InputError as error:
        return Outcome(failure=Failure(job.stem, str(error)))
    except Exception as error:
        return Outcome(failure=Failure(job.stem, f"treereel failed with {error!r}.", bad_input=False))
    return Outcome(story.notices)


def cost(job: Job) -> float:
    formats = _formats(job)
    stills = STORY_COST + len(formats & SHOWING_A_STEP)
    if job.kind != "animation":
        return stills + ("pptx" in formats)
    one = SCENE_COST * stills + sum(VIDEO_COSTS.get(format, 0) for format in formats)
    return one * (LESSON_COST if job.visual == LESSON else 1)


def preload(jobs: Iterable[Job]) -> None:
    """Imports cost more than a figure does, so they are paid for once and the workers inherit them."""
    for job in jobs:
        formats = sorted({Path(target.name).suffix[1:] for target in job.targets})
        modules = [module for format in formats for module in LIBRARIES.get(format, ())]
        with suppress(Exception):  # the job will fail and say why, and the others go on
            visual_or_material(job.visual)
            for module in modules + [STILL_PAINTERS.get(job.kind, PAINTER)] * ("png" in formats):
                import_module(module)


def _formats(job: Job) -> set[str]:
    return {target.asked_as for target in job.targets}
