"""The record of what a build made, and from what: render.lock."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from treereel.errors import InputError
from treereel.output.formats import FORMATS
from treereel.output.staging import put_in_place
from treereel.project.catalogue import Accepted

VERSION = 2  # format 1 lacks `entries`, which only saves time


class Made(NamedTuple):
    entry: str
    digest: str
    sources: dict[str, str]


@dataclass
class Record:
    out: str = ""  # a fingerprint, since the folder may be an absolute path
    entries: dict[str, Accepted] = field(default_factory=dict)
    outputs: dict[str, Made] = field(default_factory=dict)
    pending: dict[str, Made] = field(default_factory=dict)  # being moved into place


def read_record(path: Path) -> Record:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return Record()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if re.search(r"^(<{7}|={7}|>{7})", text, re.MULTILINE):
        raise InputError(
            f"{path} has merge conflicts. Keep either side (git checkout --ours {path}), then build again."
        )
    try:
        written = json.loads(text)
        version = written["version"]
        if version <= VERSION:
            return _parse(written)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is damaged, or is not a build's record. Restore it or move it away, then build again."
        ) from error
    raise InputError(f"{path} is in format {version}, and this treereel reads {VERSION}. Upgrade treereel.")


def write_record(record: Record, path: Path) -> None:
    """Whole or not at all, and only if it has news. The draft's name is fixed, so that none pile up."""
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)
    if not (record.outputs or record.pending or path.exists()):
        return
    text = json.dumps(_as_json(record), ensure_ascii=False, indent=2, sort_keys=True) + "\n"
    if not path.exists() or path.read_text(encoding="utf-8-sig", errors="replace") != text:
        draft.write_bytes(text.encode(errors="backslashreplace"))
        put_in_place({path: draft})


def _as_json(record: Record) -> dict[str, Any]:
    entries = {
        name: one._asdict() | {"defaults": " ".join(one.defaults)} for name, one in record.entries.items()
    }
    pending = {name: made._asdict() for name, made in record.pending.items()}
    return {
        "version": VERSION,
        "out": record.out,
        "entries": entries,
        "outputs": {name: made._asdict() for name, made in record.outputs.items()},
    } | ({"pending": pending} if pending else {})


def _parse(written: dict[str, Any]) -> Record:
    entries = {
        name: Accepted(one["settings"], one["kind"], tuple(one["defaults"].split()))
        for name, one in written.get("entries", {}).items()
    }
    if any(one.kind not in FORMATS for one in entries.values()):
        raise ValueError("an unknown kind of visual")
    return Record(written["out"], entries, _made(written["outputs"]), _made(written.get("pending", {})))


def _made(written: dict[str, Any]) -> dict[str, Made]:
    return {
        name: Made(str(one["entry"]), one["digest"], dict(one["sources"])) for name, one in written.items()
    }
