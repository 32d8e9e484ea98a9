"""--hide-answers: a story that asks its question, in the layout of the one that answers it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from numpy.typing import ArrayLike

from treereel.cart import Tree
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.story import Beat

UNKNOWN = "?"
MOST_GIVEN = 7  # features; a tree of depth 3 asks about no more

HideAnswers = Annotated[
    bool, opt.Option(parsers.switch, "", "Ask the question: the same picture, with its answers left blank.")
]


class Quiz(NamedTuple):
    """What a visual says in place of its caption and alt text. Its drawing uses `Pen.answer`."""

    question: str
    scene: str  # describes the picture, and gives nothing away
    hidden: bool


def features_to_give(tree: Tree, row: ArrayLike) -> list[int]:
    """Those that the row is asked about, among others of the tree's: alone they would point the way."""
    needed = {node.question.feature for node in tree.path(row)[:-1]}
    others = sorted({tree.node(key).question.feature for key in tree.split_ids[:64].tolist()} - needed)
    return sorted([*needed, *others[: max(MOST_GIVEN - len(needed), 1)]]) or [0]


def asking(beats: Sequence[Beat], quiz: Quiz) -> list[Beat]:
    return [replace(beats[0], caption=quiz.question), *beats[1:]]


def opening_alone(beats: Sequence[Beat]) -> tuple[Beat, ...]:
    """The later steps work the answer out. Even their number and length can tell it."""
    if beats[0].skipped:
        raise InputError(f"--hide-answers shows only the step '{beats[0].id}', so --skip cannot drop it.")
    return (beats[0],)
