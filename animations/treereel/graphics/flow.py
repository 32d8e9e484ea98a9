"""Strips of marks, one below the other, over as many pages as they need."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from treereel.graphics.marks import Marks, moved


class Block(NamedTuple):
    marks: Marks  # from a height of 0
    height: float
    keeps_next: bool = False  # on the same page
    stretched: Callable[[float], Marks] | None = None  # draws one that shares out a page's spare height


def paged(blocks: Sequence[Block], height: float) -> Iterator[list[Block]]:
    page: list[Block] = []
    used, begins_run = 0.0, True
    for at, block in enumerate(blocks):
        end = next((end for end in range(at, len(blocks)) if not blocks[end].keeps_next), len(blocks) - 1)
        needed = sum(one.height for one in blocks[at : end + 1]) if begins_run else block.height
        if used and (block.marks or block.stretched) and used + needed > height:
            yield page
            page, used = [], 0
        page.append(block)
        used, begins_run = used + block.height, not block.keeps_next
    yield page


def stacked(page: Sequence[Block], top: float, bottom: float, left: float = 0) -> Marks:
    spare = max(bottom - top - sum(block.height for block in page), 0)
    share = spare / max(sum(block.stretched is not None for block in page), 1)
    marks: Marks = []
    for block in page:
        height = block.height + share * (block.stretched is not None)
        marks += moved(block.stretched(height) if block.stretched else block.marks, left, top)
        top += height
    return marks
