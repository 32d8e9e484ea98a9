"""The tree at the richest detail that fits, on a canvas that may grow to hold it."""

from treereel.components.legend import target_legend
from treereel.components.node_card import Detail
from treereel.components.page import Page
from treereel.components.tree_plan import BARE, BRIEF, FULL, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Sheet
from treereel.story.story import Story
from treereel.visuals.tree_diagram.content import Diagram
from treereel.visuals.tree_diagram.node_data import NodeData

LARGEST_STAGE = 3700, 2000  # beyond this the text would be too small on any page
HALO = 8
INSETS = ((28, 340, 110), (26, 290, 96), (24, 250, 76), (22, 180, 64))  # text size, width, height


def draw(story: Story[Diagram]) -> Sheet:
    page, diagram = Page(story), story.content
    planner = TreePlanner(page.pen, diagram.tree, diagram.show_depth)
    wishes = [FULL, BRIEF]
    if diagram.drawn is not None:
        data = NodeData(page.pen, diagram.tree, diagram.drawn)
        wishes = [(Detail(size, room, inset=data.inset(room, height)),) for size, room, height in INSETS]
    if story.look.chosen_size is None:
        page = _roomy(page, planner, wishes)
    key, box = _under_legend(page)
    view = TreeView(page.pen, planner.plan(box, sum(wishes, ()) + BRIEF + BARE))
    path = [] if diagram.query is None else diagram.tree.path(diagram.query)
    return page.sheet(key + view.marks(path=path))


def _under_legend(page: Page) -> tuple[Marks, Box]:
    key, rest = target_legend(page.pen, page.stage, pale=True, dotted=False)
    return key, rest.inset(HALO, 0).trim(bottom=HALO)


def _roomy(page: Page, planner: TreePlanner, wishes: list[tuple[Detail, ...]]) -> Page:
    """The page, grown as little as the cards need for the first wish that can be met."""
    box = _under_legend(page)[1]
    for details in wishes:
        sizes = [
            (max(width - box.width, 0) + page.stage.width, max(height - box.height, 0) + page.stage.height)
            for _, width, height in planner.needs(details)
        ]
        if sizes := [size for size in sizes if size[0] <= LARGEST_STAGE[0] and size[1] <= LARGEST_STAGE[1]]:
            return page.grown(*min(sizes, key=lambda size: size[0] ** 2 * size[1]))
    return page
