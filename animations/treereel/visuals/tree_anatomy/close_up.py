"""The card of one node, large, with each line explained."""

from dataclasses import replace

from treereel.cart import Node, Tree
from treereel.components.dots import Palette
from treereel.components.node_card import BAR, Detail, NodeCard
from treereel.components.pen import FLOOR, Pen
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, labels
from treereel.visuals.tree_anatomy.callouts import Callout, callouts

LARGEST = 60


def close_up(pen: Pen, box: Box, tree: Tree, node: Node) -> tuple[Marks, Box]:
    """The picture, and the place of the card in it."""
    words, criterion = pen.words, tree.rules.criterion
    left, right = box.columns(1, 1.25)
    for size in range(LARGEST, FLOOR - 1, -2):
        detail = Detail(size, 0, statistics=True, note_size=max(size - 8, FLOOR))
        detail = replace(detail, room=left.width - 2 * detail.padding)
        card = NodeCard(pen, Palette(pen), node, detail, criterion)
        if card.width <= left.width + 0.5 and card.height <= left.height * 0.7:
            break
    place = Box.around(left.right - card.width / 2, left.y, card.width, card.height)
    marks, task = card.marks(place, asking=not node.is_leaf, decided=1), words.dataset.task

    values = {"target": words.target, "outcome": words.outcome(node.value)}
    kinds = {words.rows(node.n): "count", words.impurity(criterion, node.impurity): f"{criterion}_line"}
    kinds[words.weight(words.printed_weight(node))] = "weight"
    if node.is_leaf:
        headline, kinds[words.stopped(node)] = (
            "prediction_tie" if words.tie(node) else f"prediction_{task}",
            "reason",
        )
    else:
        headline = "many_way" if node.question.kind == "each" else "question"
        values |= {"left": words.answer(node.question, True), "right": words.answer(node.question, False)}

    def explain(kind: str, x: float, y: float) -> Callout:
        return Callout(words.say(kind), words.say(f"{kind}_means", **values), x + 18, y)

    first, *lines = labels(marks)
    notes = [explain(headline, first.box.right, first.y)]
    notes += [explain(kinds.get(n.text, f"value_{task}"), n.box.right, n.y) for n in lines if not n.bold]
    notes.append(explain(f"bar_{task}", place.right - detail.padding, place.bottom - detail.margin - BAR))
    return marks + callouts(pen, right.trim(left=20), notes), place
