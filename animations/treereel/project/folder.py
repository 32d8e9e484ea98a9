"""Every change that a build makes to the output folder and the record, in an order that survives a kill."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from treereel.digests import file_digest, value_digest
from treereel.errors import InputError
from treereel.output.staging import DRAFT_PATTERN, keep_copy, put_in_place, refuse_if_held
from treereel.project.jobs import Job
from treereel.project.record import Made, write_record
from treereel.project.report import Listener
from treereel.project.survey import Survey


class Folder:
    def __init__(self, survey: Survey, listener: Listener, force: bool) -> None:
        self._survey, self._listener, self._force = survey, listener, force
        self._project, self._record, self._out = survey.project, survey.record, survey.project.out
        # Inside the output folder, so that a move is atomic; named after the project, as two may share it.
        file, out = self._project.file.resolve(), self._out.resolve()
        owner = value_digest(os.path.relpath(file, out) if file.drive == out.drive else file)
        self._drafts = self._out / DRAFT_PATTERN.replace("*", owner)

    def tidy(self) -> list[Path]:
        """Clears away a killed build's drafts and the outputs that no entry makes now; returns the latter."""
        shutil.rmtree(self._drafts, ignore_errors=True)
        removed = []
        for name in self._survey.leftovers:
            made, digest, path = self._record.outputs.pop(name), self._survey.digest(name), self._out / name
            if digest == made.digest:
                try:
                    refuse_if_held(path)
                except InputError as error:
                    self._record.outputs[name] = made  # for the next build to remove
                    self._listener.notice(made.entry, f"No entry makes it now, but {error}")
                    continue
                path.unlink()
                removed.append(path)
                self._listener.notice(made.entry, f"Removed {path}, which no entry makes now.")
            elif digest:
                self._listener.notice(made.entry, f"Kept {path}: no entry makes it now, but it was altered.")
        self._save()
        return removed

    @contextmanager
    def drafts(self) -> Iterator[Path]:
        new_folders = [place for place in self._drafts.parents if not place.exists()]
        try:
            self._drafts.mkdir(parents=True)
            yield self._drafts
        finally:
            shutil.rmtree(self._drafts, ignore_errors=True)
            with suppress(OSError):  # they hold outputs
                for folder in new_folders:
                    folder.rmdir()

    def install(self, job: Job, drafts: Path) -> list[Path]:
        """All of a job's files or, if one is refused, none."""
        files = {target.name: drafts / Path(target.name).name for target in job.targets}
        made = {one.name: Made(job.entry, file_digest(files[one.name]), one.sources) for one in job.targets}
        for name in files:
            self._make_way(name, made[name])
        # Announced first: whenever a kill comes, the next build knows both the old bytes and the new.
        self._record.pending |= made
        self._save()
        for name in files:
            (self._out / name).parent.mkdir(parents=True, exist_ok=True)
        put_in_place({self._out / name: draft for name, draft in files.items()})
        self._record.outputs |= {name: self._record.pending.pop(name) for name in files}
        self._save()
        return [self._out / name for name in files]

    def _make_way(self, name: str, new: Made) -> None:
        if fault := self._survey.obstacle(name):
            raise InputError(fault)
        refuse_if_held(path := self._out / name)
        old, digest = self._record.outputs.get(name), self._survey.digest(name)
        if digest in (None, new.digest) or (old and digest == old.digest):
            return
        if not old and not self._force:
            raise InputError(
                f"{path} exists, and {self._project.record.name} does not show that a build made it. "
                "Move it away, rename the entry, or replace it with --force."
            )
        copy = self._project.file.with_suffix(".altered") / f"{path.stem}.{digest}{path.suffix}"
        copy.parent.mkdir(exist_ok=True)
        keep_copy(path, copy)
        was = "had been altered" if old else f"was not in {self._project.record.name}"
        self._listener.notice(new.entry, f"{path} {was}. That version is kept as {copy}.")

    def _save(self) -> None:
        write_record(self._record, self._project.record)
