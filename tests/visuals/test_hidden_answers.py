"""--hide-answers: nothing gives the answer away, and nothing else moves."""

import re
import zipfile

import numpy as np
import pytest

import treereel
from ordinary import TABLES
from pictures import faults, story_of, texts
from treereel import InputError
from treereel.graphics.marks import Shape, is_in, labels, within
from treereel.visuals import NAMES, visual_named

BIRDS, CARS = ({"data": TABLES[name], "target": list(TABLES[name])[-1]} for name in ("birds", "cars"))
OFFERING = [name for name in NAMES if "hide_answers" in visual_named(name).options()]
CASES = [(name, {}) for name in OFFERING] + [
    ("split-comparison", CARS),
    ("split-comparison", BIRDS | {"size": "800x1200", "lang": "uk"}),
    ("tree-diagram", CARS | {"query": "weight=3000"}),
    ("tree-diagram", CARS | {"nodes": "data", "max_depth": 2, "lang": "ja"}),
    ("prediction-path", CARS | {"lang": "ja"}),
    ("threshold-sweep", {"dataset": "ice-cream", "lang": "uk"}),
]


def pair(name, **options):
    return [story_of(name, **options, hide_answers=hidden) for hidden in (False, True)]


def colours(marks):
    return {ink for mark in marks for ink in (mark[1:3] if isinstance(mark, Shape) else [mark.colour])}


@pytest.mark.parametrize(("name", "options"), CASES)
def test_the_question_lies_exactly_where_its_answer_does(name, options):
    shown, hidden = pair(name, **options)
    answer, (question,) = shown.sheets([1])[0], hidden.sheets()
    assert question.canvas == answer.canvas
    assert faults(question, hidden.look.theme.background) == []
    places = {(label.text, label.x, label.y) for label in labels(answer.marks)}
    for label in labels(question.marks):
        stands_in = label.text == "?" or is_in(label.group, "blank") or is_in(label.group, "caption")
        assert stands_in or (label.text, label.x, label.y) in places
    assert np.array_equal(*(within(sheet.marks, "caption")[0].curves for sheet in (answer, question)))
    assert not within(question.marks, "star")
    assert name == "prediction-path" or not within(question.marks, "answer")
    assert set(hidden.facts()) <= {"visual", "title", "alt", "caption", "steps", "data", "answers_hidden"}


def test_the_winner_looks_like_the_others():
    shown, hidden = pair("split-comparison", **CARS)
    trials = within(hidden.sheets()[0].marks, "trial")
    assert hidden.look.theme.best in colours(shown.sheets()[0].marks) - colours(trials)
    trials = [mark for mark in trials if mark.group == "trial"]
    bars = [
        m for m in trials if isinstance(m, Shape) and len(m.curves) == 8 and np.ptp(m.curves[..., 1]) < 20
    ]
    assert len(bars) == len(shown.facts()["candidates"])
    assert len({(round(np.ptp(bar.curves[..., 0]), 3), bar.fill) for bar in bars}) == 1


@pytest.mark.parametrize("options", [BIRDS, CARS, CARS | {"max_depth": 12, "size": "1280x720"}])
def test_a_tree_hides_its_leaves_and_its_path(options):
    query = "weight=3000" if options["target"] == "mpg" else "bill_length_mm=40"
    shown, hidden = pair("tree-diagram", **options, query=query)
    theme, marks = hidden.look.theme, within(hidden.sheets()[0].marks, "tree")
    assert theme.attention in colours(shown.sheets()[0].marks) - colours(marks)
    cards = [
        m for m in marks if isinstance(m, Shape) and re.search(r"node-\d+$", m.group) and len(m.curves) == 8
    ]
    assert {card.fill for card in cards} == {theme.panel}
    assert colours(within(marks, "tips")) <= {theme.neutral, theme.background, None}


@pytest.mark.parametrize(
    ("name", "options", "secrets"),
    [
        ("split-comparison", {}, ["0.3958", "0.2781", "0.6042", "” wins"]),
        ("tree-diagram", {"dataset": "ice-cream", "max_depth": 1, "query": "temperature=31"}, ["74", "gold"]),
        ("validation-curve", {"dataset": "noisy-flats"}, ["Overfitting", "Too simple", "Depth 3"]),
        ("threshold-sweep", {}, ["0.712", "≤"]),
        ("entropy-urn", {}, ["0.8113", "0.3113"]),
        ("prediction-path", {}, ["reached a leaf", "it goes", "gets the prediction"]),
    ],
)
def test_no_file_tells(tmp_path, name, options, secrets):
    def readable(hidden):
        moves = visual_named(name).kind == "animation"
        picture = treereel.render(
            name, **options, hide_answers=hidden, **({"fps": 1, "size": "320x180"} if moves else {})
        )
        formats = ["svg", "json", *["vtt"] * moves, *["html", "pptx"] * hidden]
        picture.save(*(tmp_path / f"{hidden}.{format}" for format in formats))
        text = " ".join(re.findall(r">([^<]+)<", (tmp_path / f"{hidden}.svg").read_text("utf-8")))
        text += " ".join(text for sheet in picture._story.sheets() for text in texts(sheet))
        text += "".join(
            (tmp_path / f"{hidden}.{format}").read_text("utf-8")
            for format in formats
            if format in ("json", "vtt")
        )
        if hidden:
            page = (tmp_path / "True.html").read_text("utf-8")
            assert "data-packed=" not in page, "the live part holds every answer"
            text += re.sub(r"<(script|style).*?</\1>|\d+x\d+|(width|height)=\S+", "", page, flags=re.S)
            with zipfile.ZipFile(tmp_path / "True.pptx") as deck:
                slides = b"".join(
                    deck.read(part) for part in deck.namelist() if re.search(r"lides/\w+\.xml", part)
                )
            text += " ".join(re.findall(r'(?:<a:t>|descr=")([^<"]*)', slides.decode()))
        return text

    shown, hidden = readable(False), readable(True)
    assert [secret for secret in secrets if secret in shown] == secrets
    assert [secret for secret in secrets if re.search(rf"(?<![#\w]){re.escape(secret)}", hidden)] == []


def test_an_animation_keeps_its_first_step_and_takes_the_answers_options():
    story = story_of(
        "prediction-path", hide_answers=True, say="prediction=It is {outcome}.", skip="question-1"
    )
    assert [step.id for step in story.steps] == ["new-row"]
    assert not within(story.sheets()[0].marks, "progress")
    with pytest.raises(InputError, match="only the step 'new-row'"):
        story_of("prediction-path", hide_answers=True, skip="new-row")
