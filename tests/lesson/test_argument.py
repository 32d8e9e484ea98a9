"""A lesson is one argument about one tree, whatever the table."""

import pickle
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

import treereel
from ordinary import CLASSES, TABLES
from pictures import faults, texts
from printed import mentions
from reference import Rows, grow
from treereel.errors import InputError
from treereel.lesson.lesson import Lesson
from treereel.story import table_visual
from treereel.story.words_file import section_files
from treereel.text.language import read_messages
from trees import check_tree

KINDS = ["passengers", "cars", "fungi"]


@cache
def lesson(table, **options):
    return Lesson(data=TABLES[table], target=list(TABLES[table])[-1], **options).story()


def parts(story):
    return {part["id"]: part for part in story.facts()["parts"]}


def said(story):
    return {step.id: step.caption for step in story.steps}


def top(node, depth):
    asks = depth and "left" in node
    question = [node.get(key) for key in ("feature", "threshold", "categories")]
    return [
        node["rows"],
        *([question, top(node["left"], depth - 1), top(node["right"], depth - 1)] if asks else []),
    ]


@pytest.mark.parametrize("table", KINDS)
def test_one_tree_runs_through_every_chapter(table):
    shown = parts(lesson(table))
    tree = shown["tree"]["tree"]
    assert top(shown["first-split"]["tree"], 1) == top(tree, 1)
    assert shown["prediction"]["tree"] == tree
    assert shown["score"]["tree"] == shown["recap"]["tree"]
    assert top(shown["depth"]["tree"], 20) == top(shown["score"]["tree"], 20)
    shared = min(shown["depth"]["best_depth"], 2)
    assert top(shown["score"]["tree"], shared) == top(tree, shared)
    assert len({(part["data"]["criterion"], part["data"]["train_rows"]) for part in shown.values()}) == 1


@pytest.mark.parametrize("table", KINDS)
def test_the_recap_shows_the_chosen_tree_and_its_true_scores(table):
    story, rows = lesson(table), Rows.of(TABLES[table], table in CLASSES)
    train, test = map(rows.take, train_test_split(np.arange(len(rows)), test_size=0.2, random_state=42))
    data, depth = story.facts()["data"], parts(story)["depth"]["best_depth"]
    tree = grow(train, data["features"], data["criterion"], max_depth=depth)
    check_tree(story.staging().sheet("recap.end").marks, tree)
    answers = tree.predict(test), np.full(len(test), tree.value)
    scores = [np.mean(one == test.y) if rows.classes else np.abs(one - test.y).mean() for one in answers]
    assert mentions(said(story)["recap.score"], len(test), *scores)
    assert mentions(said(story)["recap.depth"], depth, len(tree.leaves))
    assert mentions(said(story)["data.test-rows"], len(test), len(train))


def test_a_root_with_two_values_is_followed_by_a_sliding_threshold():
    assert "thresholds" in parts(lesson("passengers"))
    assert not {"thresholds"} & {*parts(lesson("cars")), *parts(lesson("fungi"))}


def test_a_tiny_table_is_used_whole_and_claims_no_score():
    story = Lesson(dataset="ten-flats").story()
    assert story.facts()["data"]["test_rows"] == 0
    assert not {"overfitting", "depth", "score"} & parts(story).keys()
    assert "Only a test on new rows" in said(story)["recap.score"]


def test_overfitting_is_claimed_only_where_it_shows():
    x = np.arange(400.0)
    clean = Lesson(data={"x": x * 7 % 400, "y": (x * 7 % 400) ** 2}, target="y").story()
    assert parts(clean)["depth"]["overfit_depths"] == []
    assert "That is overfitting" not in said(clean)["overfitting.deepest"]
    assert "overfit" not in said(clean)["recap.depth"]
    assert "That is overfitting" in said(Lesson().story())["overfitting.deepest"]


def test_a_table_that_cannot_be_split_is_refused():
    with pytest.raises(InputError, match="no tree to explain"):
        Lesson(data={"x": [3, 1, 2], "y": [5, 5, 5]}, target="y").story()


@pytest.mark.parametrize(
    ("table", "lang", "theme", "size"),
    [
        ("passengers", "en", "light", None),
        ("cars", "ja", "dark", None),
        ("fungi", "uk", "light", "1080x1920"),
    ],
)
def test_every_step_is_legible(table, lang, theme, size):
    story = pickle.loads(pickle.dumps(lesson(table, lang=lang, theme=theme, size=size)))
    for step, sheet in zip(story.steps, story.sheets(), strict=True):
        assert sheet.pixels == story.look.size
        assert not faults(sheet, story.look.theme.background), step.id


@pytest.mark.parametrize("lang", ["ja", "uk"])
def test_every_message_is_translated(lang):
    english, other = (read_messages(section_files(code)["lesson"]) for code in ("en", lang))
    assert other.keys() == english.keys()


def test_chapters_cover_the_video_and_open_with_their_cards():
    facts = lesson("passengers").facts()
    chapters, starts = facts["chapters"], {step["start"]: step["id"] for step in facts["steps"]}
    assert (chapters[0]["start"], chapters[-1]["end"]) == (0, facts["steps"][-1]["end"])
    assert all(before["end"] == after["start"] for before, after in pairwise(chapters))
    assert all(starts[chapter["start"]].endswith(".intro") for chapter in chapters[1:])


def test_any_sentence_can_be_rewritten_and_is_drawn_so():
    ids = ["opening", "tree.intro", "tree.finish", "score.look", "score.caption"]
    story = Lesson(say={id: f"Mine: {id} on {{target}}" for id in ids} | {"tree.title": "Grow"}).story()
    staging = story.staging()
    for id in ids:
        assert f"Mine: {id} on Class" in texts(staging.sheet(id))
    assert "Grow" in [chapter.title for chapter in story.chapters]


def test_a_words_file_reaches_cards_and_retold_steps(tmp_path):
    (tmp_path / "w.toml").write_text('[lesson]\ntree_link = "On."\nwalk_rows = "All {rows}!"\n', "utf-8")
    sentences = said(Lesson(words=tmp_path / "w.toml").story())
    assert (sentences["tree.intro"], sentences["tree.rows"]) == ("On.", "All 240\u00a0flats!")


def test_a_part_can_be_skipped_whole_and_a_step_held():
    usual, story = Lesson().story(), Lesson(skip="map", hold={"opening": 2}).story()
    assert [step.id for step in story.steps] == [
        one.id for one in usual.steps if not one.id.startswith("map.")
    ]
    assert story.steps[0].end == usual.steps[0].end + 60
    listed = [texts(one.staging().sheet("opening")) for one in (usual, story)]
    assert set(listed[0]) - set(listed[1]) == {"The tree as a map"}


def test_chosen_parts_share_their_tree():
    names = ["threshold-sweep", "tree-diagram", "scorecard"]
    table = TABLES["passengers"]
    facts = treereel.render("lesson", data=table, target=list(table)[-1], part=names).facts
    sweep, diagram, card = facts["parts"]
    assert [part["visual"] for part in facts["parts"]] == names
    assert len(facts["chapters"]) == 3
    assert top(sweep["tree"], 1) == top(diagram["tree"], 1)
    assert diagram["tree"] == card["tree"]


def test_the_table_is_read_once(monkeypatch):
    reads, load = [], table_visual.load_table
    monkeypatch.setattr(table_visual, "load_table", lambda *a, **k: reads.append(1) or load(*a, **k))
    lesson.__wrapped__("birds")
    assert len(reads) == 1
