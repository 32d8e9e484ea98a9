"""Reading a drawn tree by what touches what, and holding it against the reference."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from keys import ShadeKey, target_key
from printed import answer_yes, answering, lines, numbers, predicts, shows, text_of
from shapes import bounds, dots, holds, outside, shapes, width
from treereel.graphics.marks import labels, within

REASONS = {
    "pure": "pure",
    "all equal": "pure",
    "depth limit": "max_depth",
    "too few rows": "min_samples_split",
    "leaf-size limit": "min_samples_leaf",
    "leaf limit": "max_leaf_nodes",
    "nothing to ask": "no_question",
    "pruned": "pruned",
}


@dataclass(eq=False)
class Drawn:
    """A card, or in a skeleton the bare end of a branch."""

    box: np.ndarray
    marks: list = field(default_factory=list)
    children: list = field(default_factory=list)  # from the left
    answer: str = ""  # on the branch that leads here
    thickness: float = 0  # of that branch
    tip: str = ""  # the colour of a skeleton's leaf

    @property
    def x(self):
        return (self.box[0] + self.box[2]) / 2

    @property
    def question(self):
        return text_of(self.marks, "question")

    @property
    def notes(self):
        plain = [label for label in labels(self.marks) if re.search(r"node-\d+$", label.group)]
        return [note for line in lines(plain) for note in line.split(" · ")]


def read_tree(marks):
    marks, cards = [mark for mark in within(marks, "tree") if mark.opacity > 0.99], defaultdict(list)
    for mark in marks:
        if found := re.search(r"node-\d+", mark.group):
            cards[found[0]].append(mark)
    nodes = [Drawn(bounds(_card(own).curves), own) for own in cards.values()]
    branches = [shape for shape in shapes(marks) if re.search(r"branch(es|-\d+)$", shape.group)]
    ends = [
        (curve[0], _node_at(nodes, *curve[3]), shape.width) for shape in branches for curve in shape.curves
    ]
    for (x, y), child, thickness in ends:
        above = [node for node in nodes if abs(node.box[3] - y) < 0.5]
        min(above, key=lambda node: abs(node.x - x)).children.append(child)
        child.thickness = thickness
    answers = labels(within(marks, "label"))
    for node in nodes:
        node.children.sort(key=lambda child: child.x)
    for answer in answers:
        _, child = min(_distances(nodes, answer), key=lambda pair: pair[0])
        child.answer = lines([answer])[0]
    for dot in dots(within(marks, "tips")):
        _node_at(nodes, dot.x, dot.y).tip = dot.colour
    assert nodes, "no tree is drawn"
    return min(nodes, key=lambda node: node.box[1])


def _card(marks):
    return max((shape for shape in shapes(marks) if shape.fill), key=width)


def _node_at(nodes, x, y):
    for node in nodes:
        if abs(node.box[1] - y) < 0.1 and abs(node.x - x) < 0.1:
            return node
    nodes.append(Drawn(np.array([x, y, x, y])))
    return nodes[-1]


def _distances(nodes, label):
    """From a label to the middle of each branch on its side of a card, or to the card that a value names."""
    for node in nodes:
        if node.marks and not re.search("[≤>≥=]| in |missing", node.question):
            yield from ((np.hypot(one.x - label.x, one.box[1] - label.y), one) for one in node.children)
        elif node.marks and node.children:
            child = node.children[int(label.x > node.x)]
            yield (
                np.hypot((node.x + child.x) / 2 - label.x, (node.box[3] + child.box[1]) / 2 - label.y),
                child,
            )


def check_tree(marks, tree, *, whole=True, shaded=True):
    """Send the training rows down the printed questions and answers; every card must describe its rows.

    Returns each card with the reference's node. Unless `whole`, the picture may stop short of the leaves.
    Unless `shaded`, it has no key to the shades of numeric leaves.
    """
    key = target_key(marks, tree.rows) if shaded or tree.rows.classes else None
    pairs = [(read_tree(marks), tree)]
    for drawn, node in pairs:
        if not drawn.marks:
            assert not whole or _skeleton(drawn, key) == _skeleton_of(node)
            continue
        check_notes(drawn.notes, node)
        check_bar(drawn.marks, node.rows, key)
        if drawn.children:
            pairs += zip(drawn.children, _followed(drawn, node), strict=True)
            _check_thickness(drawn.children, [len(child.rows) for _, child in pairs[-2:]], len(tree.rows))
        else:
            _check_end(drawn, node, key, whole)
    return [(drawn, node) for drawn, node in pairs if drawn.marks]


def _followed(drawn, node):
    """The reference's children, in the order of the drawn ones."""
    assert node.children, f"'{drawn.question}' is asked at a leaf"
    rows, first = node.rows, node.split.first(node.rows)
    column, yes = answer_yes(drawn.question, rows)
    assert column == node.split.feature
    known = ~np.isnan(rows[column]) | ("missing" in drawn.question)
    assert len(set((yes == first)[known])) == 1, f"'{drawn.question}' parts other rows than the tree does"
    if not any(child.answer for child in drawn.children):  # no room; the first child is on the left
        return node.children
    left, right = (answering(drawn.question, child.answer, rows) for child in drawn.children)
    # Where 'or blank' has no room, neither branch claims the blanks.
    told = left | right
    assert (left != right)[known].all()
    assert len(set((left == first)[told])) == 1, f"blanks take the wrong branch of '{drawn.question}'"
    return node.children if (left == first)[told].all() else node.children[::-1]


def _check_thickness(children, sizes, total):
    if abs(sizes[0] - sizes[1]) > total / 8:
        assert (children[0].thickness > children[1].thickness) == (sizes[0] > sizes[1])


def _check_end(drawn, node, key, whole):
    if folded := text_of(drawn.marks, "folded"):
        assert shows(folded, len(node.leaves))
    elif prediction := text_of(drawn.marks, "prediction"):
        assert not node.children, "a question is drawn as a leaf"
        assert predicts(prediction, node.rows, node.value), f"'{prediction}' should be {node.value}"
        assert key is None or key.means([_card(drawn.marks).fill], node.value).all()
    else:
        assert not whole, "a leaf has no prediction"


def check_notes(notes, node):
    """A card's lines below its headline."""
    for note in notes:
        if re.fullmatch(r"[\d,]+ rows?", note):
            assert shows(note, len(node.rows))
        elif note.startswith(("Gini", "Entropy", "MSE")):
            assert note.startswith({"gini": "Gini", "entropy": "Entropy"}.get(node.criterion, "MSE"))
            assert shows(note, node.impurity)
        elif note.startswith("mean"):
            assert shows(note, node.value)
        elif " : " in note:
            assert numbers(note) == node.rows.counts.tolist()
        elif note in REASONS:
            assert REASONS[note] == node.stopped


def check_bar(marks, rows, key):
    """The classes' shares, or where the mean lies between the ends of the legend."""
    if parts := shapes(marks, "mix-bar"):
        shares = np.zeros(len(rows.classes))
        for part in parts:
            shares[key.read(part.fill)] += width(part)
        assert np.allclose(shares / shares.sum(), rows.counts / len(rows))
    bars = [shape for shape in shapes(marks) if shape.fill and len(shape.curves) == 4]
    if isinstance(key, ShadeKey) and len(bars) == 2 and not within(marks, "dots"):
        track, filled = map(width, bars)
        assert abs(filled / track - key.share(rows.y.mean())) < 0.02


def _skeleton(drawn, key):
    """The shape of a subtree without words, and the classes at its tips."""
    if drawn.children:
        return f"({','.join(sorted(_skeleton(child, key) for child in drawn.children))})"
    return str(key.read(drawn.tip)) if hasattr(key, "read") else "."


def _skeleton_of(node):
    if node.children:
        return f"({','.join(sorted(map(_skeleton_of, node.children)))})"
    return str(int(node.value)) if node.rows.classes else "."


def check_path(pairs, path):
    """The lit cards are those on a row's way, as far as it has cards."""
    lit = [node for drawn, node in pairs if shapes(drawn.marks, "path")]
    assert lit
    assert list(map(id, lit)) == [id(node) for node in path if any(node is own for _, own in pairs)]


def dots_in(marks, drawn):
    return [dot for dot in dots(outside(marks, "tree")) if holds(drawn.box, dot.x, dot.y)]
