"""The named tree beside its rules; or one node, large, beside the tree that it comes from."""

from treereel.components.legend import target_legend
from treereel.components.page import Page
from treereel.components.pen import Pen
from treereel.components.tree_plan import TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Sheet
from treereel.story.story import Story
from treereel.visuals.tree_anatomy.close_up import close_up
from treereel.visuals.tree_anatomy.content import CloseUp, Parts
from treereel.visuals.tree_anatomy.named_tree import named_tree
from treereel.visuals.tree_anatomy.rule_list import rule_list, rules_width

RULES_SHARE = 0.33  # of a wide stage, at most


def draw(story: Story[Parts] | Story[CloseUp]) -> Sheet:
    page, content = Page(story), story.content
    if isinstance(content, Parts):
        return page.sheet(_parts(page.pen, page.stage, content))
    return page.sheet(_one_node(page.pen, page.stage, content))


def _parts(pen: Pen, stage: Box, parts: Parts) -> Marks:
    share = min(rules_width(pen, parts.rules) / (stage.width - 32), RULES_SHARE)
    share = share if stage.width >= stage.height else 0.45
    left, right = stage.panels(1 - share, share, gap=32)
    key, left = target_legend(pen, left, pale=True, dotted=False)
    return key + named_tree(pen, left, parts.tree, parts.depth) + rule_list(pen, right, parts.rules)


def _one_node(pen: Pen, stage: Box, content: CloseUp) -> Marks:
    tree, node = content.tree, content.node
    marks, stage = target_legend(pen, stage, pale=True, dotted=False)
    if not 1 <= stage.width / stage.height <= 2:  # a squarer frame has no room for the whole tree
        small, stage = stage.panels(1, 2.4, gap=40)
        view = TreeView(pen, TreePlanner(pen, tree, max(node.depth, 2)).plan(small.inset(10)))
        marks += view.marks() + view.halo(node)
    return marks + close_up(pen, stage, tree, node)[0]
