"""Work on large arrays, two pieces at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")
THREADS = 2  # numpy lets go of the interpreter for about half of the time, so more would only wait
FEWEST_ROWS = 15_000  # with fewer, threads spend longer taking turns than they save
AT_ONCE = 6  # pieces in memory


def side_by_side(work: Callable[[Piece], Result], pieces: Iterable[Piece], rows: int) -> Iterator[Result]:
    """As `map`, for pieces of about so many `rows`. No thread is left running between results."""
    if rows < FEWEST_ROWS:
        yield from map(work, pieces)
        return
    from concurrent.futures import ThreadPoolExecutor  # most runs never need it

    waiting = iter(pieces)
    while some := list(islice(waiting, AT_ONCE)):
        with ThreadPoolExecutor(THREADS) as pool:
            results = list(pool.map(work, some))
        yield from results
