"""Standard output and error that take any text, and whose failure does not stop the work."""

import errno
import io
import os
import sys
from typing import TextIO

READER_GONE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


class Stream(io.TextIOWrapper):
    """After a failure, it drops what it is given."""

    failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def loss(self) -> str | None:
        """Why text was lost. A reader that stops early, as `head` does, has had all that it wants."""
        self.flush()
        return self.failure.strerror if self.failure and self.failure.errno not in READER_GONE else None

    def _give_up(self, error: OSError) -> None:
        self.failure = self.failure or error
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self.fileno())


def take_over() -> Stream:
    """Returns the new standard output."""
    # A closed stream's number would go to the next file opened, and a library's chatter into that file.
    while (nowhere := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(nowhere)
    sys.stdout = output = _stream(sys.stdout, sys.getfilesystemencodeerrors())
    sys.stderr = _stream(sys.stderr, "backslashreplace")
    return output


def _stream(given: TextIO | None, errors: str) -> Stream:
    """A pipe or a file gets UTF-8: the code page that Windows would choose lacks most letters."""
    if given is None:
        return Stream(io.FileIO(os.devnull, "w"), "utf-8", errors)
    if given.isatty():
        return Stream(given.buffer, given.encoding, "backslashreplace", line_buffering=True)
    return Stream(given.buffer, "utf-8", errors, line_buffering=True)
