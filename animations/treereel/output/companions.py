"""The files beside a page. The user did not name them, so they may replace only what that page came with.

A page ends with a comment that holds their fingerprints, so the proof goes wherever the page is copied.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from treereel.digests import file_digest
from treereel.errors import InputError
from treereel.output.formats import Output
from treereel.output.staging import staged, write_errors

STAMP = b"<!-- treereel:files %s -->\n"


@contextmanager
def staged_outputs(outputs: Sequence[Output], inputs: Sequence[Path] = ()) -> Iterator[dict[Path, Path]]:
    """As `staged`, for outputs among which there may be pages and their companions."""
    _refuse_strangers(outputs)
    with staged([output.path for output in outputs], inputs) as drafts:
        yield drafts
        _refuse_strangers(outputs)  # one may have been saved during the drawing
        for page in {output.page for output in outputs if output.page}:
            digests = [file_digest(drafts[output.path]) for output in outputs if output.page == page]
            with drafts[page].open("ab") as file:
                file.write(STAMP % " ".join(digests).encode())


def _refuse_strangers(outputs: Sequence[Output]) -> None:
    strangers = [output for output in outputs if _is_stranger(output)]
    if strangers:
        page = strangers[0].page
        paths = [str(output.path) for output in strangers if output.page == page]
        them = "them" if len(paths) > 1 else "it"
        raise InputError(
            f"{page} would replace {', '.join(paths)}, and nothing shows that treereel wrote {them} for that "
            f"page. Give the page another name, move {them} away, or agree with -o {' -o '.join(paths)}."
        )


def _is_stranger(output: Output) -> bool:
    if output.page is None or output.named or not os.path.lexists(output.path):
        return False
    with write_errors(output.path):
        if not (output.path.is_file() and output.page.is_file()):
            return True
        stamp = re.search(STAMP.strip() % rb"([0-9a-f ]*)", output.page.read_bytes())
        return not stamp or file_digest(output.path) not in stamp[1].decode().split()
