"""A lesson's video, handout and project."""

import json
import re
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from pictures import Reel, faults, texts
from processes import poppler, render
from treereel.backends import cairo
from treereel.backends.manim.performance import perform
from treereel.errors import InputError
from treereel.graphics.marks import labels
from treereel.lesson.lesson import Lesson
from treereel.output.handout import handout
from treereel.output.saving import save
from treereel.project import build, check
from treereel.story.rewriting import placeholders
from treereel.story.step_list import listed_steps

FLATS = "area,floor,price\n" + "".join(f"{a},{a * 7 % 11},{a + a * 13 % 31}\n" for a in range(30, 130, 2))
PROJECT = """
[defaults]
data = "flats.csv"
target = "price"

[visuals.cut]
visual = "threshold-sweep"
formats = []
say = { best = "{question} wins." }

[visuals.score]
visual = "scorecard"
formats = ["json"]

[lessons.week]
title = "Week 1"
parts = ["cut", { title = "How good?", say = "Now we test {target}." }, "score"]
formats = ["json"]
say.score.look = "Look."
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flats.csv").write_text(FLATS, "utf-8")
    return tmp_path


@pytest.fixture(scope="module")
def short():
    words = {"opening": "Ціна <b> & ≤", "tree-diagram.title": "Дерево; 木"}
    return Lesson(part=["tree-diagram", "scorecard"], size="320x180", fps=4, say=words).story()


@pytest.mark.parametrize("format", ["mp4", "webm"])
def test_a_video_holds_its_chapters_and_subtitles(short, folder, format):
    (path,), facts = save(short, [Path(f"a.{format}")]), short.facts()
    with av.open(path) as video:
        chapters = [
            {"title": one["metadata"]["title"]}
            | {end: one[end] * one["time_base"] for end in ("start", "end")}
            for one in video.chapters()
        ]
        assert not video.streams.subtitles[0].disposition, "they would lie over the drawn captions"
        cues = [
            (one.pts * one.time_base, cue.dialogue.decode())
            for one in video.demux(subtitles=0)
            for cue in one.decode()
        ]
    assert chapters == facts["chapters"]
    assert [cue for cue in cues if cue[1]] == [(step["start"], step["caption"]) for step in facts["steps"]]
    with av.open(path) as video:
        assert sum(1 for _ in video.decode(video=0)) == short.steps[-1].end


def test_each_step_ends_on_its_own_parts_picture(short):
    perform(short, [reel := Reel()])
    for step, sheet in zip(short.steps, short.sheets(), strict=True):
        still = cairo.to_pixels(short.look, sheet).astype(int)
        assert np.abs(reel.frames[step.end - 1] - still).mean() < 0.5, step.id


def test_the_handout_has_every_sentence_in_order_beside_pictures():
    story = Lesson(size="1080x1920").story()
    pages = handout(story)
    text = re.sub(r"\s", "", "".join(line for page in pages for line in texts(page)))
    at = 0
    for step in story.steps:
        at = text.index(re.sub(r"\s", "", step.caption), at)
    assert len(pages) < len(story.steps) / 4
    assert all(any(mark.group for mark in page.marks) for page in pages), "no page is without a picture"
    assert all(not faults(page, "#FFFFFF") for page in pages)
    assert any("tree/node-0" in mark.group for page in pages for mark in page.marks)


def test_a_japanese_handout_copies_out_line_by_line_and_keeps_its_theme(folder):
    say = {"tree-diagram.caption": "「面積 ≤ 86.5？」が1つ目の質問です。" * 5}
    story = Lesson(part=["tree-diagram"], lang="ja", theme="dark", say=say).story()
    (file,), (page,) = save(story, [Path("a.pdf")]), handout(story)
    *prose, _folio = [label.text.replace("\xa0", " ") for label in labels(page.marks) if not label.group]
    for order in ([], ["-raw"]):
        copied = poppler("pdftotext", *order, file, "-").replace("\xa0", " ").splitlines()
        assert [line for line in copied if line in prose] == prose
    poppler(
        "pdftoppm", "-singlefile", "-scale-to-x", page.pixels[0], "-scale-to-y", page.pixels[1], file, "a"
    )
    painted = Image.fromarray(cairo.to_pixels(story.look, page)[..., :3])
    seen, wanted = (np.asarray(one.reduce(12), float) for one in (Image.open("a.ppm"), painted))
    assert np.abs(seen - wanted).max() < 40


def test_the_list_of_steps_has_chapters_and_gives_each_steps_placeholders_briefly():
    story = Lesson(part=["threshold-sweep", "tree-diagram"]).story()
    sections = listed_steps(story).split("\n\n# ")
    for chapter, section in zip(story.chapters, sections[-2:], strict=True):
        title, *entries = re.split(r"\n(?=\S)", section.removeprefix("# "))
        assert title == chapter.title
        told = {}
        for step, entry in zip(chapter.steps, entries, strict=True):
            assert entry.split("\n")[0].split(maxsplit=1) == [step.id, step.caption]
            new = dict(re.findall(r"\{(\w+)\} = (.*?)(?:  ·|$)", entry, re.M))
            assert not new.items() & told.items()
            told |= new
            assert {name: told[name] for name in re.findall(r"\{(\w+)\}", entry)} == {
                name: story.words.language.format_field(value, "")
                for name, value in placeholders(step.caption, story.words).items()
            }


def test_init_writes_a_project_that_builds_the_same_lesson(folder):
    options = [
        "--data",
        "flats.csv",
        "--target",
        "price",
        "--lang",
        "uk",
        "--label",
        'area={"м²"}',
        "--skip",
        "recap.end",
    ]
    assert render("init", *options).out == ["render.toml"]
    direct = Lesson(data="flats.csv", target="price", lang="uk", label='area={"м²"}', skip="recap.end")
    written = Path("render.toml").read_text("utf-8").replace('["mp4", "vtt", "pdf"]', '["json"]')
    for text in (written, written.replace("# say.", "say.")):
        Path("render.toml").write_text(text, "utf-8")
        assert build(jobs=1).failures == []
        built = json.loads(Path("figures/lesson.json").read_text("utf-8"))
        assert built == json.loads(json.dumps(direct.story().facts()))


def test_a_project_orders_entries_and_cards_on_one_split(folder):
    Path("render.toml").write_text(PROJECT, "utf-8")
    assert sorted(path.name for path in build(jobs=1).written) == ["score.json", "week.json"]
    facts = json.loads(Path("figures/week.json").read_text("utf-8"))
    said = {step["id"]: step["caption"] for step in facts["steps"]}
    assert [said[id] for id in ("opening", "score.intro", "score.look")] == [
        "Week 1",
        "Now we test price.",
        "Look.",
    ]
    assert said["cut.best"].endswith("? wins.")
    assert facts["chapters"][1]["title"] == "How good?"
    assert [part["data"]["train_rows"] for part in facts["parts"]] == [40, 40]
    assert check().stale == []
    Path("render.toml").write_text(PROJECT.replace("wins", "leads"), "utf-8")
    assert [(path.name, why) for path, why in check().stale] == [("week.json", "part cut changed")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["cut",', '["cuts",', r"no \[visuals.cuts\]"),
        ('say = "Now', 'text = "Now', "unknown key 'text' in a title card"),
        ("{target}", "{target.real}", "no placeholder"),
        ("score.look", "score.see", "score.look"),
        ("formats = []", "formats = []\ncolour = 1", "its part 'cut' has a fault"),
    ],
)
def test_a_faulty_lesson_names_its_fault(folder, old, new, message):
    Path("render.toml").write_text(PROJECT.replace(old, new), "utf-8")
    (failure,) = build(names=["week"], jobs=1).failures
    assert failure.bad_input
    assert re.search(message, failure.message)


def test_a_lesson_cannot_take_an_entrys_name(folder):
    Path("render.toml").write_text(PROJECT.replace("lessons.week", "lessons.cut"), "utf-8")
    with pytest.raises(InputError, match="same files"):
        check()
