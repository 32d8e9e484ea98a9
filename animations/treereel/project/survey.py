"""Comparing a project with its record and its output folder. Nothing here writes."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from treereel.digests import file_digest, value_digest
from treereel.errors import InputError, suggest
from treereel.output.staging import reason_for
from treereel.project.catalogue import accept, refuse_unknown_defaults, still_accepted
from treereel.project.defaults import read_formats
from treereel.project.file import DEFAULT_FILE, read_project
from treereel.project.inputs import Inputs
from treereel.project.jobs import Job, Target, jobs_of
from treereel.project.names import could_be_output, refuse_collisions
from treereel.project.record import read_record
from treereel.project.report import Failure, Stale, Verdict

SOURCE_WORDS = {"program": "treereel", "page": "its use in a page"}


def check(file: str | os.PathLike[str] = DEFAULT_FILE, names: Sequence[str] = ()) -> Verdict:
    """Which outputs of the named entries, or of all, a build would touch."""
    with file_errors():
        survey = Survey(Path(file), names)
        out = survey.project.out
        reasons = {out / one.name: survey.why_stale(one) for job in survey.jobs for one in job.targets}
        reasons |= {out / name: "no entry makes it now" for name in survey.leftovers if survey.digest(name)}
    stale = [Stale(path, why) for path, why in reasons.items() if why]
    return Verdict(stale, [path for path, why in reasons.items() if not why], survey.failures)


@contextmanager
def file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place, why = error.filename2 or error.filename or "the project's folder", reason_for(error)
        raise InputError(f"Cannot use {place}: {why}. Put that right, then run again.") from error


class Survey:
    """The jobs, failures and leftovers are those of the named entries, or of all if none is named."""

    def __init__(self, file: Path, names: Sequence[str]) -> None:
        self.project = project = read_project(file)
        for name in names:
            if name not in project.entries:
                raise InputError(f"{file} has no entry '{name}'. {suggest(name, project.entries)}")
        self.record = read_record(project.record)
        self._inputs = Inputs(project)
        try:
            jobs, faults = self._plan()
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
        self._settle_record()

        claimed = {target.name for job in jobs for target in job.targets}
        self.leftovers = [
            name
            for name, made in self.record.outputs.items()
            # What a faulty entry would make is unknown, so what it has made stays.
            if name not in claimed and made.entry not in faults and (not names or made.entry in names)
        ]
        jobs = [job for job in jobs if not names or job.entry in names]
        for job in jobs:
            if fault := next(filter(None, (self.obstacle(one.name) for one in job.targets)), None):
                faults[job.entry] = fault
        self.jobs = [job for job in jobs if job.entry not in faults]
        self.failures = [Failure(entry, why) for entry, why in faults.items() if not names or entry in names]

    def why_stale(self, target: Target) -> str | None:
        path, made = self.project.out / target.name, self.record.outputs.get(target.name)
        if not path.exists():
            return "missing"
        if made is None:
            return f"not in {self.project.record.name}"
        keys = sorted(made.sources.keys() | target.sources.keys())
        changed = [
            SOURCE_WORDS.get(key, key) for key in keys if made.sources.get(key) != target.sources.get(key)
        ]
        reasons = [f"{', '.join(changed)} changed"] if changed else []
        reasons += ["altered since it was built"] if file_digest(path) != made.digest else []
        return "; ".join(reasons) or None

    def digest(self, name: str) -> str | None:
        """Of the file under this name, if there is one that a build may touch."""
        path = self.project.out / name
        return file_digest(path) if not self.obstacle(name) and path.exists() else None

    def obstacle(self, name: str) -> str | None:
        """Why nothing may be written under this name, even by force."""
        path = self.project.out
        for part in name.split("/"):
            if path.exists() and not path.is_dir():
                return f"{path} is not a folder. Move it away, or change the entry's name or out."
            path /= part
            if _is_link(path):
                return f"{path} is a link, which could lead anywhere. Remove it or rename the entry."
        if path.exists() and not path.is_file():
            return f"{path} is a folder or a device, not a file. Move it away or rename the entry."
        if self._inputs.include(path):
            return f"{path} is an input of this project and will not be replaced. Rename the entry."
        return None

    def _plan(self) -> tuple[list[Job], dict[str, str]]:
        """Every entry, named or not: the builds of a CI matrix must not collide either."""
        project, jobs, faults = self.project, [], {}
        read_formats(project.defaults.get("formats", []))
        accepted = self.record.entries = still_accepted(project, self.record.entries)
        if not accepted:  # any one of them would vouch for the defaults
            refuse_unknown_defaults(project)
        for entry, own in project.entries.items():
            try:
                accepted[entry] = accepted.get(entry) or accept(own, project.defaults)
                jobs += jobs_of(entry, project, accepted, self._inputs)
            except InputError as error:
                faults[entry] = str(error)
        refuse_collisions((job.entry, target.name) for job in jobs for target in job.targets)
        return jobs, faults

    def _settle_record(self) -> None:
        """After a kill, or in a new output folder, only a file's bytes can show that a build made it."""
        record, out = self.record, value_digest(Path(self.project.out_as_written).as_posix())
        # A record may name anything, and what it names may be deleted.
        record.outputs, record.pending = (
            {name: made for name, made in files.items() if could_be_output(name, made.entry)}
            for files in (record.outputs, record.pending)
        )
        doubtful = [*record.pending.items()]
        if record.out != out:
            doubtful, record.outputs = [*record.outputs.items(), *doubtful], {}
        record.outputs |= {name: made for name, made in doubtful if self.digest(name) == made.digest}
        record.out, record.pending = out, {}


def _is_link(path: Path) -> bool:
    if sys.platform == "win32" and os.path.lexists(path):  # a junction leads elsewhere too
        return path.lstat().st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT or path.is_symlink()
    return path.is_symlink()
