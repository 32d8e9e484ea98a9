"""The page of build-a-tree. It is one file, with the rows and the script inside."""

from treereel.backends.web.drawing import packed
from treereel.build_a_tree.content import Exercise
from treereel.build_a_tree.page_data import page_data
from treereel.output.page_frame import block, document, fill, text
from treereel.story.story import Story

LABELS = (
    "needs_script", "keys", "cut", "undo", "hint", "reveal", "back", "cut_along", "cut_place", "previous",
    "next", "rows_shown", "gain", "best_so_far", "you", "training", "test", "training_rows", "test_rows",
    "mistake",
)  # fmt: skip


def activity_block(story: Story[Exercise]) -> str:
    words, theme = story.words, story.look.theme
    labels = {key: words.say(key) for key in LABELS}
    labels |= {key: words.say(f"{key}_{words.dataset.task}") for key in ("score", "heading")}
    labels |= {"title": story.title, "alt": story.alt, "caption": story.caption, "footnote": story.footnote}
    content = fill(
        "build-a-tree.html",
        **{key: text(label) for key, label in labels.items()},
        plane=fill("plane.html"),
        colours=f"--treereel-on-attention: {theme.on(theme.attention)}; --treereel-neutral: {theme.neutral}",
        data=packed(page_data(story)),
    )
    return block(story, content, ["build-a-tree.css"], "build-a-tree/main.js")


def activity_page(story: Story[Exercise]) -> str:
    return document(story, activity_block(story))
