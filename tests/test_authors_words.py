"""--say, --hold, --skip, --rows, --words and --list-steps."""

import pickle
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import treereel
from treereel.backends.cairo import to_pixels
from treereel.cli.commands import run
from treereel.errors import InputError
from treereel.project import build, check
from treereel.story.rewriting import placeholders
from treereel.story.step_list import listed_steps
from treereel.story.timeline import Dial, Timeline
from treereel.visuals import NAMES, visual_named

Sweep = visual_named("threshold-sweep")
ANIMATIONS = [name for name in NAMES if visual_named(name).kind == "animation"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def captions(**options):
    return {step.id: step.caption.replace("\xa0", " ") for step in Sweep(**options).story().steps}


def words_file(text):
    Path("words.toml").write_text(text, encoding="utf-8")
    return "words.toml"


def test_a_rewritten_sentence_keeps_its_numbers_live():
    table = {"age": [1, 2, 10, 20], "fate": ["a", "a", "b", "b"]}
    say = {"best": "{question} beats {n} {n:cut|cuts} for {target} {{sic}}, 100% = all"}
    assert (
        captions(data=table, target="fate", say=say)["best"]
        == "age ≤ 6? beats 3 cuts for fate {sic}, 100% = all"
    )


@pytest.mark.parametrize("name", NAMES)
def test_every_listed_placeholder_can_be_used(name):
    story = visual_named(name)().story()
    sentences = {step.id: step.caption for step in story.steps} or {"caption": story.caption}
    say = {
        id: "".join(f"{{{key}}};" for key in placeholders(text, story.words))
        for id, text in sentences.items()
    }
    rewritten = visual_named(name)(say=say).story()
    said = "".join(step.caption for step in rewritten.steps) + rewritten.caption
    assert said == "".join(
        value + ";" for value in re.findall(r"^ +\{\w+\} = (.*)", listed_steps(story), re.M)
    )
    # A sentence that was put together by hand would have lost its values.
    for text in sentences.values():
        assert not text or text.keys, text


@pytest.mark.parametrize(
    "text",
    [
        "{nope}",
        "{question.__class__}",
        "{question[0]}",
        "{}",
        "{0}",
        "{question!r}",
        "{n:>999999999}",
        "{n:{n}|b}",
        "{question:a|b}",
        "{n:a|b|c}",
        "a {",
        "b }",
    ],
)
def test_authors_text_is_never_evaluated(text):
    with pytest.raises(InputError, match="--say best"):
        captions(say={"best": text})
    with pytest.raises(InputError, match=r"words\.toml: classes_best"):
        captions(words=words_file(f'classes_best = "{text}"'))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"say": {"bset": "x"}}, "no step 'bset'. Choose from: rows, first, .*best, root"),
        ({"hold": {"bset": 1}}, "Choose from: rows, first"),
        ({"skip": "bset"}, "Choose from: rows, first"),
        ({"say": {"best": "{nope}"}}, r"Choose from: .*\{question\}, \{score\}"),
        ({"hold": {"best": -1}}, "from 0 to 600"),
        ({"rows": "a|b", "lang": "uk"}, "3 forms, for 1, 2, 5"),
        ({"rows": "{n.real}"}, "no placeholder"),
        ({"words": "absent.toml"}, "cannot be read"),
        ({"lang": "de"}, "render words --lang"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(InputError, match=message):
        captions(**options)


def test_a_sentence_too_long_to_show_is_refused_and_not_cut():
    say = {"best": "Many words. " * 100}
    with pytest.raises(InputError, match="--no-captions"):
        Sweep(say=say).story().sheets([1])
    assert Sweep(say=say, no_captions=True).story().sheets([1])


def test_an_empty_sentence_has_no_subtitle():
    assert run(["threshold-sweep", "--say", "rows=", "-o", "a.vtt"]) == 0
    assert Path("a.vtt").read_text("utf-8").count("-->") == len(captions()) - 1


def test_some_step_must_stay():
    with pytest.raises(InputError, match="Keep at least one"):
        captions(skip=list(captions()))


def test_a_hold_is_added_to_its_step_alone_at_any_speed():
    plain, held = (Sweep(speed=2, hold=hold).story().steps for hold in ({}, {"best": 2.5}))
    added = {a.id: b.end - b.start - (a.end - a.start) for a, b in zip(plain, held, strict=True)}
    assert added == dict.fromkeys(added, 0) | {"best": 75}


@pytest.mark.parametrize("name", ANIMATIONS)
def test_skipping_leaves_later_steps_as_they_were(name):
    def ending(story, id):
        sheet = story.staging().sheet(id)
        return to_pixels(
            story.look, sheet._replace(marks=[m for m in sheet.marks if "progress" not in m.group])
        )

    visual = visual_named(name)(no_captions=True, size="480x270", title="")
    whole = visual.story()
    ids = [step.id for step in whole.steps]
    short = replace(visual, skip=[ids[0], *ids[2:-1]]).story()
    assert [step.id for step in short.steps] == [ids[1], ids[-1]]
    assert short.steps[0].start == 0 and 1 <= short.poster <= 2
    for step in short.steps:
        assert np.array_equal(ending(short, step.id), ending(whole, step.id))


def test_what_a_skipped_step_showed_does_not_flash_by():
    note, place = Dial(0), Dial(0)
    moves = {"a": [], "b": [note.to(1), place.to(3)], "c": [note.to(0), place.to(5)]}
    opening = Timeline.of(moves, ["b"]).at("c", 0)
    assert (opening[note], opening[place]) == (0, 3)


def test_rows_are_named_in_every_english_sentence():
    story = visual_named("sample-flow")(rows="owl|owls").story()
    text = " ".join([story.title, story.alt, *(step.caption for step in story.steps)])
    assert "owls" in text and not re.search(r"(?i)\brows?\b", text)
    assert Sweep(rows="owl|owls").wording("owl|owls").say("training_rows") == "Training owls"


@pytest.mark.parametrize(
    ("lang", "rows", "counted"),
    [
        ("en", "sheep", ["1 sheep", "22 sheep"]),
        ("uk", "пасажир|пасажири|пасажирів", ["1 пасажир", "22 пасажири"]),
        ("ja", "人", ["1人", "22人"]),
        ("ja", "乗客{n}人", ["乗客1人", "乗客22人"]),
    ],
)
def test_rows_are_counted_in_each_language(lang, rows, counted):
    words = Sweep(lang=lang, rows=rows).story().words
    assert [words.rows(count).replace("\xa0", " ") for count in (1, 22)] == counted


def test_a_words_file_reaches_terms_sentences_data_sets_and_the_player():
    file = words_file(
        '\ufeffyes = "Aye"\nno = "Nay"\n[threshold-sweep]\nno = "Never"\nclasses_root = "{feature} on top."\n'
        '[datasets]\nflat-areas.columns.area.name = "Space"\n'
        '[player]\nnext = "Onward"\n[uk.common]\nyes = "Авжеж"'
    )
    story = pickle.loads(pickle.dumps(Sweep(words=file).story()))
    assert (story.words.say("yes"), story.words.say("no")) == ("Aye", "Never")
    assert story.steps[-1].caption == "Space on top."
    assert story.words.language.catalogue("player")["next"] == "Onward"
    assert Sweep(words=file, lang="uk").wording().say("yes") == "Авжеж"
    assert visual_named("pruning")(words=file).wording().say("no") == "Nay"
    assert Sweep().wording().say("yes") == "Yes"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('yess = "a"', "Did you mean 'yes'"),
        ('[threshold-swep]\nall = "a"', "Did you mean 'threshold-sweep'"),
        ('[pruning]\ntitel = "a"', r"pruning\.titel .* Did you mean 'title'"),
        ("yes = 1", "text in quotes"),
        ("yes = ", "not valid TOML"),
    ],
)
def test_mistakes_in_a_words_file_are_named(text, message):
    with pytest.raises(InputError, match=message):
        captions(words=words_file(text))


@pytest.mark.parametrize("lang", ["en", "ja", "uk"])
def test_the_printed_words_change_nothing(lang):
    assert run(["words", "--lang", lang, "-o", "all.toml"]) == 0
    assert captions(lang=lang, words="all.toml") == captions(lang=lang)
    assert run(["words", "-o", "all.toml"]) == 2


def test_a_words_file_adds_a_language():
    file = words_file('classes_best = "{n} {n:cięcie|cięcia|cięć}: {score}"')
    table = {"x": [1, 2, 3, 4], "y": list("aabb")}
    picture = treereel.render("threshold-sweep", lang="pl", words=file, data=table, target="y")
    said = {step["id"]: step["caption"] for step in picture.facts["steps"]}
    assert said["best"] == "3 cięcia: 1,000"
    assert "4\xa0rows" in said["rows"]
    assert any("in English" in notice for notice in picture.notices)


def test_listing_steps_writes_nothing(capsys):
    assert run(["threshold-sweep", "--list-steps", "--skip", "poor"]) == 0
    listed = capsys.readouterr().out
    assert re.search(r"^poor +\(skipped\)", listed, re.M) and "{question} = Area" in listed
    assert not list(Path().iterdir())


def test_a_words_file_is_an_input():
    Path("words.json").write_text('yes = "Aye"', encoding="utf-8")
    assert run(["threshold-sweep", "--words", "words.json", "-o", "words.json"]) == 2
    Path("course").mkdir()
    project = Path("course/render.toml")
    project.write_text(
        '[visuals.a]\nvisual = "threshold-sweep"\nformats = ["vtt"]\nwords = "w.toml"\n'
        'say = { best = "{n} cuts!" }\nhold = { best = 1 }\nskip = ["poor"]',
        encoding="utf-8",
    )
    for ending in ("One.", "Two."):
        Path("course/w.toml").write_text(f'classes_root = "{ending}"', encoding="utf-8")
        assert check(project).stale
        build(project)
        text = Path("course/figures/a.vtt").read_text(encoding="utf-8")
        assert "cuts!" in text and text.endswith(f"{ending}\n") and not check(project).stale
