"""The region of a plane that each node of a tree stands for."""

from collections.abc import Iterator, Sequence

from treereel.cart import Node, Tree
from treereel.graphics.box import Box
from treereel.graphics.scale import Scale

Cut = tuple[float, float, float, float]  # a line's two ends
SPECK = 12  # square units; a cell this small is shown whole, whatever happens inside it


class Cells:
    """Feature 0 runs across `plot` and feature 1 up it. A cell can be several boxes, as with blanks."""

    def __init__(self, tree: Tree, scales: Sequence[Scale], plot: Box) -> None:
        self.tree = tree
        self.boxes: dict[int, list[Box]] = {tree.root.id: [plot]}
        self.cuts: dict[int, list[Cut]] = {}
        self.nodes = [tree.root]  # breadth first, without those inside specks
        for node in self.nodes:
            if not node.is_leaf and sum(box.width * box.height for box in self.boxes[node.id]) >= SPECK:
                self.nodes += self._divide(node, scales, plot)

    def of(self, node: Node) -> list[Box]:
        """A node's cell, or that of the speck it lies in."""
        while node.id not in self.boxes:
            assert node.parent is not None
            node = node.parent
        return self.boxes[node.id]

    def tiles(self, tree: Tree | None = None) -> Iterator[Node]:
        """The nodes whose cells cover the plane, for the tree or a cut or pruned version of it."""
        waiting = [(tree or self.tree).root]
        while waiting:
            node = waiting.pop()
            if node.is_leaf or node.id not in self.cuts:
                yield node
            else:
                waiting += node.children[::-1]

    def _divide(self, node: Node, scales: Sequence[Scale], plot: Box) -> list[Node]:
        """Gives the children."""
        question, children = node.question, node.children
        across, scale = question.feature == 0, scales[question.feature]
        cuts = self.cuts[node.id] = []
        self.boxes |= {child.id: [] for child in children}
        for start, end, branch in scale.stretches(question):
            for box in self.boxes[node.id]:
                if across:
                    low, high = plot.left + start * plot.width, plot.left + end * plot.width
                    part = Box(max(box.left, low), box.top, min(box.right, high), box.bottom)
                    if box.left < low < box.right:
                        cuts.append((low, box.top, low, box.bottom))
                else:
                    low, high = plot.bottom - start * plot.height, plot.bottom - end * plot.height
                    part = Box(box.left, max(box.top, high), box.right, min(box.bottom, low))
                    if box.top < low < box.bottom:
                        cuts.append((box.left, low, box.right, low))
                if part.width > 0 and part.height > 0:
                    self.boxes[children[branch].id].append(part)
        return children
