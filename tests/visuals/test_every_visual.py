"""What all visuals promise."""

import inspect
import json
import tomllib
from itertools import pairwise
from pathlib import Path
from string import Formatter

import pytest

from pictures import story_of, texts
from treereel.output.texts import facts_json
from treereel.text.language import LANGUAGES, MESSAGES
from treereel.visuals import NAMES, visual_named

ANIMATIONS = [name for name in NAMES if visual_named(name).kind == "animation"]


def catalogue_file(name, code):
    if name == "common":
        return MESSAGES / code / "common.toml"
    return Path(inspect.getfile(visual_named(name))).with_name(f"{code}.toml")


@pytest.mark.parametrize("name", NAMES)
def test_facts_are_strict_json_with_a_title_and_alt_text(name):
    facts = json.loads(facts_json(story_of(name)))
    assert facts["visual"] == name
    assert facts["title"]
    assert len(facts["alt"]) > 40


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ANIMATIONS)
def test_steps_fill_a_video_of_a_watchable_length(name, lang):
    story = story_of(name, lang=lang)
    assert 15 <= story.steps[-1].end / story.fps <= 45
    assert all(before.end == after.start for before, after in pairwise(story.steps))
    assert story.steps[-1].end - story.steps[-1].still_from >= 2 * story.fps


@pytest.mark.parametrize("name", NAMES)
def test_title_replaces_and_captions_can_be_left_out(name):
    story = story_of(name, title="Mine $1 <b>", no_captions=True)
    drawn = texts(story.sheets()[-1])
    caption = story.steps[-1].caption if story.steps else story.caption
    assert "Mine $1 <b>" in drawn
    assert not any(len(text) > 25 and text in caption.replace("\u00a0", " ") for text in drawn)


@pytest.mark.parametrize("lang", sorted(set(LANGUAGES) - {"en"}))
@pytest.mark.parametrize("name", [*NAMES, "common"])
def test_catalogues_have_the_same_messages_and_whole_plurals(name, lang):
    english, other = (tomllib.loads(catalogue_file(name, code).read_text("utf-8")) for code in ("en", lang))
    assert other.keys() == english.keys()
    forms = len({LANGUAGES[lang].plural(count) for count in range(30)})
    plurals = [spec for text in other.values() for _, _, spec, _ in Formatter().parse(text) if spec]
    assert all(spec.count("|") == forms - 1 for spec in plurals)
