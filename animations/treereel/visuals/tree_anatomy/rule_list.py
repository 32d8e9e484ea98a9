"""IF and ELSE rules on a card, indented like a program."""

from collections.abc import Sequence

from treereel.components.dots import Palette
from treereel.components.pen import BODY, FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.visuals.tree_anatomy.if_else import RuleLine

PADDING, HEADING = 24, 56
INDENT, WIDEST_PITCH = 1.2, 2.3  # in text sizes


def rules_width(pen: Pen, rules: Sequence[RuleLine], size: float = BODY) -> float:
    lines = (
        (rule.indent * INDENT + 1) * size
        + pen.width(rule.keyword, size, True)
        + pen.width(rule.name + rule.tail, size)
        for rule in rules
    )
    return max(*lines, pen.width(pen.words.say("rules"), size, True)) + 2 * PADDING


@group("rules")
def rule_list(pen: Pen, box: Box, rules: Sequence[RuleLine]) -> Marks:
    tallest = (box.height - HEADING - PADDING) / len(rules)
    fitting = (
        s
        for s in range(BODY, FLOOR, -1)
        if s * 1.4 <= tallest and rules_width(pen, rules, s) <= box.width + 1
    )
    size = next(fitting, FLOOR)
    pitch = min(tallest, size * WIDEST_PITCH)
    box = box.inset(0, (tallest - pitch) * len(rules) / 2)
    heading, body = box.inset(PADDING, PADDING / 2).take_top(HEADING)
    marks: Marks = [pen.card(box), pen.heading(pen.words.say("rules"), heading)]
    for rule, row in zip(rules, body.rows(*[1] * len(rules)), strict=True):
        guides = [row.left + (level * INDENT + 0.3) * size for level in range(rule.indent)]
        marks += [Shape(paths.line(x, row.top, x, row.bottom), stroke=pen.theme.grid) for x in guides]
        marks += _line(pen, rule, row.trim(left=rule.indent * INDENT * size), size)
    return marks


def _line(pen: Pen, rule: RuleLine, row: Box, size: int) -> Marks:
    """A prediction has the colour of its leaf."""
    ground = Palette(pen).pale(rule.leaf.value) if rule.leaf else None
    keyword = pen.text(rule.keyword, row.left, row.y, size, bold=True, align="left", on=ground)
    left = keyword.box.right + size / 3
    room, name, tail = row.right - left, rule.name, rule.tail
    if rule.leaf and pen.width(name + tail, size) > room:
        name, tail = "", tail.removeprefix(" = ")
    name = pen.shorten(name, max(room - pen.width(tail, size) - 2, size), size)
    text = pen.text(name + tail, left, row.y, size, align="left", room=room, on=ground)
    if ground is None:
        return [label for label in (keyword, text) if label.text]
    tag = Box(row.left - 8, row.top, text.box.right + 10, row.bottom).inset(
        0, max(row.height / 2 - size * 0.8, 1)
    )
    return [Shape(paths.rounded(tag, 9), ground), keyword, text]
