"""The tree at the richest detail that fits, on a canvas that may grow to hold it."""

from treereel.layout.box import Box
from treereel.layout.marks import Marks, Sheet
from treereel.parts.legend import target_legend
from treereel.parts.page import Page
from treereel.parts.tree_plan import BARE, BRIEF, FULL, TreePlanner
from treereel.parts.tree_view import TreeView
from treereel.story.story import Story
from treereel.visuals.tree_diagram import Diagram

LARGEST_STAGE = 3700, 2000  # beyond this the text would be too small on any page
HALO = 8


def draw(story: Story[Diagram]) -> Sheet:
    page, diagram = Page(story), story.content
    planner = TreePlanner(page.pen, diagram.tree, diagram.show_depth)
    if story.look.chosen_size is None:
        page = _roomy(page, planner)
    key, box = _under_legend(page)
    view = TreeView(page.pen, planner.plan(box, FULL + BRIEF + BARE))
    path = [] if diagram.query is None else diagram.tree.path(diagram.query)
    return page.sheet(key + view.marks(path=path))


def _under_legend(page: Page) -> tuple[Marks, Box]:
    key, rest = target_legend(page.pen, page.stage, pale=True)
    return key, rest.inset(HALO, 0).trim(bottom=HALO)


def _roomy(page: Page, planner: TreePlanner) -> Page:
    """The page, grown as little as the cards need."""
    box = _under_legend(page)[1]
    for details in (FULL, BRIEF):
        sizes = [
            (max(width - box.width, 0) + page.stage.width, max(height - box.height, 0) + page.stage.height)
            for _, width, height in planner.needs(details)
        ]
        if sizes := [size for size in sizes if size[0] <= LARGEST_STAGE[0] and size[1] <= LARGEST_STAGE[1]]:
            return page.grown(*min(sizes, key=lambda size: size[0] ** 2 * size[1]))
    return page
