"""While a lesson is worked out, its parts read their table once and compare its depths once."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result")
_DONE: ContextVar[dict[Hashable, Any] | None] = ContextVar("work that is shared", default=None)


@contextmanager
def sharing_work() -> Iterator[None]:
    token = _DONE.set({})
    try:
        yield
    finally:
        _DONE.reset(token)


def shared(options: Iterable[object], work: Callable[[], Result]) -> Result:
    """The result of `work`, which must depend on the options alone. A frame counts by its identity."""
    done = _DONE.get()
    if done is None:
        return work()
    given = list(options)
    key = tuple(one if isinstance(one, str | int | float | tuple | Path) else id(one) for one in given)
    if (name := repr(key)) not in done:
        done[name] = work(), given  # which must stay alive, or another could take its id
    result: Result = done[name][0]
    return result
