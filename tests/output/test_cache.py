"""The cache saves work, and never changes a byte."""

import os
import shutil
import sys
import wave
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pictures import story_of
from processes import WINDOWS, render
from treereel import cache as caching
from treereel.cache import open_cache
from treereel.components.screenplay import Screenplay
from treereel.errors import InputError
from treereel.graphics import paths
from treereel.graphics.marks import Shape
from treereel.output import clips, cores
from treereel.output.clip_keys import value_key
from treereel.output.saving import save
from treereel.story.story import Beat, schedule
from treereel.story.timeline import Dial
from treereel.text.typeface import FONTS, Typeface
from treereel.voice.narrator import Recordings
from treereel.voice.speech import Line

SMALL = {"size": "320x180", "fps": 4, "speed": 3}


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEREEL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(caching, "_maker", lambda: "one version")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache" / "steps"


@pytest.fixture
def made(monkeypatch):
    """Makes a video, checks it against one made with no cache, and gives the steps that were filmed."""
    filmed, film = [], clips.Shot._film
    monkeypatch.setattr(cores, "CORES", 1)
    monkeypatch.setattr(clips.Shot, "_film", lambda shot: filmed.append(shot.step.id) or film(shot))

    def make(story, checked=True):
        filmed.clear()
        video, steps = save(story, [Path("video.mp4")])[0].read_bytes(), set(filmed)
        if checked:
            with monkeypatch.context() as patch:
                patch.setenv("TREEREEL_CACHE", "off")
                assert save(story, [Path("fresh.mp4")])[0].read_bytes() == video
        return steps

    return make


def test_only_the_steps_that_look_different_are_filmed_again(made):
    story = story_of("prediction-path", **SMALL)
    first, second, third, *_ = ids = [step.id for step in story.steps]
    assert made(story, checked=False) == set(ids)
    assert made(story_of("prediction-path", hold={first: 2}, **SMALL)) == set()
    # The old sentence fades away in the step after it.
    assert made(story_of("prediction-path", say={second: "Look."}, **SMALL)) == {second, third}
    assert made(story_of("prediction-path", theme="dark", **SMALL)) == set(ids)


def test_a_story_seen_before_is_not_even_laid_out(made, monkeypatch):
    made(story_of("prediction-path", **SMALL), checked=False)
    monkeypatch.setattr(Screenplay, "staging", None)
    assert made(story_of("prediction-path", **SMALL), checked=False) == set()


class Flash(Screenplay):
    """A caller's own, whose colour shows only in mid-motion."""

    colour = "#FF0000"

    def set_stage(self):
        self.dial = Dial(0)
        self.show(lambda at: [Shape(paths.circle(900, 500, 200), self.colour)] * (0 < at < 1), self.dial)

    def flash(self):
        return [self.dial.to(1)]


def test_a_change_in_a_callers_own_code_is_seen_even_in_mid_motion(made, monkeypatch):
    beats = (Beat("flash", Flash.flash, "Now."),)
    story = story_of("prediction-path", **SMALL)
    story = replace(story, screenplay=Flash, beats=beats, steps=schedule(beats, 15, story.fps, 1), poster=1)
    assert (made(story), made(story)) == ({"flash"}, set())
    monkeypatch.setattr(Flash, "colour", "#0000FF")
    assert made(story) == {"flash"}


def test_a_font_counts_by_its_content():
    keys = []
    for weight in ("Regular", "Bold"):
        shutil.copyfile(FONTS / f"NotoSans-{weight}.ttf", "own.ttf")
        assert value_key(Typeface(Path("own.ttf"))) is None  # this process may hold the earlier one
        os.utime("own.ttf", (1e9, 1e9))
        keys.append(value_key(Typeface(Path("own.ttf"))))
    assert len({*keys, None}) == 3


def test_damage_of_any_kind_is_harmless(made, kept):
    story = story_of("prediction-path", **SMALL)
    made(story, checked=False)
    largest = sorted(kept.iterdir(), key=lambda path: -path.stat().st_size)
    cut, flipped, swapped, blocked, source = largest[:5]
    cut.write_bytes(cut.read_bytes()[:-1])
    flipped.write_bytes(flipped.read_bytes()[:900] + b"damage" + flipped.read_bytes()[906:])
    swapped.write_bytes(source.read_bytes())
    blocked.unlink()
    blocked.mkdir()
    assert len(made(story)) == 4
    assert len(made(story, checked=False)) == 1
    shutil.rmtree(kept)
    kept.touch()
    assert len(made(story, checked=False)) == len(story.steps)


def test_the_limit_drops_what_was_used_longest_ago_and_no_other_file(kept, monkeypatch):
    monkeypatch.setenv("TREEREEL_CACHE_MB", "1")
    cache = open_cache()
    (kept / "notes.txt").write_bytes(bytes(2_000_000))
    for age, key in enumerate("abc"):
        cache.put(key, bytes(400_000))
        os.utime(cache._path(key), (age, age))
    cache.get("a")
    cache.trim()
    assert [cache.get(key) is not None for key in "abc"] == [True, False, True]
    assert (kept / "notes.txt").exists()
    monkeypatch.setenv("TREEREEL_CACHE_MB", "1 GB")
    with pytest.raises(InputError, match="whole number of megabytes"):
        open_cache()


def test_it_is_private(kept, monkeypatch):
    kept.mkdir(parents=True)
    kept.chmod(0o777)
    open_cache().put("key", b"a table's pictures")
    if not WINDOWS:
        assert [path.stat().st_mode & 0o077 for path in (kept, *kept.iterdir())] == [0, 0]
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
        assert open_cache() is None


def test_other_code_or_libraries_start_it_afresh(tmp_path, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(caching, "IMPORTED", 1.5e9)
    monkeypatch.setattr(caching, "shipped_files", lambda package: [])
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    makers = [caching._maker()]
    (tmp_path / "numpy-9.dist-info").mkdir()
    os.utime(tmp_path / "numpy-9.dist-info", (1.6e9, 1.6e9))
    assert caching._maker() is None  # installed while this process ran
    os.utime(tmp_path / "numpy-9.dist-info", (1e9, 1e9))
    makers.append(caching._maker())
    monkeypatch.setattr(caching, "program_digest", lambda: "edited")
    assert len({*makers, caching._maker(), None}) == 4


def record(path, pitch):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes((8000 * np.sin(np.arange(8000) * pitch)).astype("<i2").tobytes())


def test_only_new_lines_are_spoken(tmp_path, monkeypatch):
    spoken, speak = [], Recordings.speak
    monkeypatch.setattr(Recordings, "speak", lambda self, line: spoken.append(line.id) or speak(self, line))
    lines = [Line("One.", "a"), Line("Two.", "b")]
    record(tmp_path / "a.wav", 0.1)
    record(tmp_path / "b.wav", 0.2)
    Recordings(tmp_path, "en").speak_all(lines)
    record(tmp_path / "b.wav", 0.3)
    narrator = Recordings(tmp_path, "en")
    speeches = narrator.speak_all(lines)
    assert sorted(spoken) == ["a", "b", "b"]
    assert speeches == [narrator.speak(line) for line in lines]


def test_a_build_reuses_a_lessons_steps_unless_it_is_forced(kept):
    project = (
        '[defaults]\nsize = "320x180"\nfps = 4\nspeed = 3\n[visuals.path]\nvisual = "prediction-path"\n'
        'formats = ["json"]\n[lessons.week]\nparts = ["path", { title = "The end", say = "%s" }]\n'
    )

    def built(sentence, *options):
        """The video, and how many entries were written for it."""
        before = {path: path.stat().st_ino for path in kept.glob("*")}
        Path("render.toml").write_text(project % sentence, "utf-8")
        assert render("build", *options).status == 0
        written = sum(before.get(path) != path.stat().st_ino for path in kept.iterdir())
        return Path("figures/week.mp4").read_bytes(), written

    _, at_first = built("That is all.")
    edited, after_edit = built("That was all.")
    fresh, when_forced = built("That was all.", "--force")
    assert edited == fresh
    assert (after_edit, when_forced) == (3, at_first)  # the card's clip, and the two ways of finding it
