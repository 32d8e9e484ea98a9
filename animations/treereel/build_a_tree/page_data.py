"""All that the page's script is told, as resources/player/scripts/build-a-tree/data.js describes it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from treereel.build_a_tree.axis_data import PLACES, AxisData, apart, labels_of
from treereel.build_a_tree.content import Exercise
from treereel.cart import Node
from treereel.components.axis import Axis
from treereel.components.dots import TINTS, Palette, dot_styles
from treereel.components.legend import scale_ends, scale_name
from treereel.components.pen import Pen
from treereel.components.plane import plane_axes
from treereel.graphics import paths
from treereel.story.story import Story
from treereel.story.words import Words

LONGEST_NAME = 380  # units, or about 30 letters
# The messages that the script says, with the placeholders that it fills in.
SPOKEN = {
    "yes": "",
    "no": "",
    "or_blank": "answer",
    "sentence_separator": "",
    "list_separator": "",
    "trying": "question yes no gain",
    "hinted": "question gain",
    "hinted_no_gain": "question",
    "cut_made": "leaves measure score",
    "undone": "question",
    "pick": "",
    "pick_a_cell": "",
    "cell_is_pure": "",
    "cell_is_one_spot": "",
    "tree_is_full": "leaves",
    "tree_is_done": "",
    "leaf": "path outcome rows",
    "path_step": "question answer",
    "whole_plane": "",
    "cell_impurity": "impurity",
    "your_tree": "leaves",
    "cart_tree": "leaves",
    "scores": "rows measure yours cart",
    "same_tree": "",
    "cart_is_smaller": "leaves",
    "chance": "",
    "test_is_seen": "",
}


def page_data(story: Story[Exercise]) -> dict[str, Any]:
    exercise, words, theme = story.content, story.words, story.look.theme
    pen, rivals = Pen(theme, story.look.typeface, words), exercise.rivals
    drawn = filter(None, plane_axes(pen, tree=rivals[-1]))
    axes = [AxisData(pen, axis, at, rivals) for at, axis in enumerate(drawn)]
    names = pen.shorten_apart([words.feature(at) for at in range(len(axes))], LONGEST_NAME)
    criterion = rivals[0].rules.criterion
    return {
        "axes": [axis.data(name) for axis, name in zip(axes, names, strict=True)],
        "strip": None if axes[1:] else _strip(pen),
        "targets": words.dataset.y.tolist(),
        "training": len(exercise.train),
        "criterion": criterion,
        "mostLeaves": exercise.most_leaves,
        "rivals": [_branch(tree.root, axes) for tree in rivals],
        **_colours(pen),
        "numbers": {"point": words.numbers.point, "thousands": words.numbers.thousands},
        "rowCounts": [words.rows(n) for n in range(max(len(exercise.train), len(exercise.test)) + 1)],
        "leafCounts": [words.say("leaves_n", n=n) for n in range(exercise.most_leaves + 1)],
        "words": {
            **{key: _template(words, key, names.split()) for key, names in SPOKEN.items()},
            "impurity": words.say(f"{criterion}_short"),
            "measure": words.say(f"measure_{words.dataset.task}"),
        },
    }


def _strip(pen: Pen) -> dict[str, Any]:
    """With one feature, a number is plotted upwards, and classes are only spread out."""
    dataset = pen.words.dataset
    axis = Axis.of_names([""]) if dataset.classes else Axis.of_target(pen.words)
    places = axis.scale.scattered(np.zeros(len(dataset.y)) if dataset.classes else dataset.y, seed=1)
    labels = [] if dataset.classes else labels_of(pen, axis, across=False)
    return {"places": places.round(PLACES).tolist(), "labels": labels}


def _template(words: Words, key: str, names: Sequence[str]) -> str:
    return words.say(key, **{name: f"{{{name}}}" for name in names})


def _branch(node: Node, axes: Sequence[AxisData]) -> dict[str, Any] | None:
    if node.is_leaf:
        return None
    question = node.question
    cut = {
        "axis": question.feature,
        "kind": question.kind,
        "piece": axes[question.feature].piece_of(question),
        "blanksLeft": question.missing_left and question.kind != "missing",
        "sawBlanks": question.saw_missing,
    }
    return {"cut": cut, "children": [_branch(child, axes) for child in node.children]}


def _colours(pen: Pen) -> dict[str, Any]:
    theme, words, palette = pen.theme, pen.words, Palette(pen)
    kinds, styles = dot_styles(palette, words.dataset.y)
    roles = ("background", "text", "quiet", "attention", "neutral", "fit")
    colours: dict[str, Any] = {
        "theme": {role: getattr(theme, role) for role in roles} | {"onAttention": theme.on(theme.attention)},
        "kinds": kinds.tolist(),
        "dots": {
            kind: {"colour": colour, "outline": _svg_path(marker)}
            for kind, (colour, marker) in styles.items()
        },
        "classes": [],
        "shades": None,
    }
    if palette.scale is None:
        names = pen.shorten_apart([words.class_name(kind) for kind in styles], LONGEST_NAME)
        colours["classes"] = [
            {"code": kind, "name": apart(name), "colour": palette.solid(kind), "tint": palette.pale(kind)}
            for kind, name in zip(styles, names, strict=True)
        ]
        return colours
    steps = np.arange(TINTS + 1) / TINTS
    tints = [palette.pale(value) for value in palette.scale.value_within(steps).tolist()]
    colours["shades"] = {
        "limits": palette.scale.value_within((steps[:-1] + steps[1:]) / 2).tolist(),
        "tints": tints,
        "inks": [theme.on(tint) for tint in tints],
        "key": [scale_name(pen, palette.scale, 2 * LONGEST_NAME), *scale_ends(pen, palette.scale)],
        "digits": words.target_digits,
        "unit": words.outcome(1).removeprefix(words.outcome(1, unit=False)),
    }
    return colours


def _svg_path(marker: int) -> str:
    curves = paths.marker(marker).round(3)
    steps = (" ".join(map(str, curve[1:].ravel().tolist())) for curve in curves)
    return f"M{curves[0, 0, 0]} {curves[0, 0, 1]}C{' '.join(steps)}Z"
