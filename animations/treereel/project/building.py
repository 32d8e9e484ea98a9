"""A build: find what is stale, draw it in parallel, and put it in place."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from treereel.errors import InputError
from treereel.project.file import DEFAULT_FILE, read_project
from treereel.project.folder import Folder
from treereel.project.jobs import Job
from treereel.project.lock import sole_build
from treereel.project.report import Failure, Listener, Summary
from treereel.project.survey import Survey, file_errors


def build(
    file: str | os.PathLike[str] = DEFAULT_FILE,
    names: Sequence[str] = (),
    *,
    force: bool = False,
    jobs: int | None = None,
    listener: Listener | None = None,
) -> Summary:
    """Bring the named entries, or all, up to date, drawing `jobs` at once (by default, one for each core).

    A fault in the project as a whole raises InputError. An entry's fault is in the summary's failures.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs {jobs}: give a whole number from 1 up.")
    path, listener = Path(file), listener or Listener()
    read_project(path)  # a wrong path is refused at once; the survey reads it again after any wait
    with file_errors(), sole_build(path, listener):
        survey = Survey(path, names)
        folder = Folder(survey, listener, force)
        summary = Summary(removed=folder.tidy(), failures=survey.failures)
        for failure in survey.failures:
            listener.failed(failure)
        stale = []
        for job in survey.jobs:
            targets = tuple(target for target in job.targets if force or survey.why_stale(target))
            summary.fresh += [survey.project.out / one.name for one in job.targets if one not in targets]
            stale += [job._replace(targets=targets)] if targets else []
        if stale:
            _draw(stale, jobs, force, folder, listener, summary)
    return summary


def _draw(
    stale: list[Job], at_once: int | None, afresh: bool, folder: Folder, listener: Listener, summary: Summary
) -> None:
    from treereel.project.workers import draw_all

    with (
        folder.drafts() as drafts,
        closing(draw_all(stale, drafts, at_once, afresh, listener.progress)) as outcomes,
    ):
        for job, files, outcome in outcomes:
            failure = outcome.failure
            for notice in outcome.notices:
                listener.notice(job.entry, notice)
            try:
                with file_errors():
                    written = [] if failure else folder.install(job, files)
            except InputError as error:
                written, failure = [], Failure(job.stem, str(error))
            summary.written += written
            for path in written:
                listener.wrote(path)
            if failure:
                summary.failures.append(failure)
                listener.failed(failure)
