"""Narration from recordings, which needs no engine: timing, loudness, files and errors."""

import json
import pickle
import tomllib
import wave
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest

import treereel
from treereel.cli.commands import run
from treereel.errors import InputError
from treereel.output.saving import save
from treereel.output.sound import Soundtrack
from treereel.project import build, check
from treereel.story.narration import with_speech
from treereel.story.story import LEAD_IN
from treereel.visuals import visual_named
from treereel.voice import extras
from treereel.voice.decoding import decoded
from treereel.voice.loudness import CEILING, TARGET, levelled, loudness
from treereel.voice.narrator import narrator_for
from treereel.voice.speech import RATE, Line, Speech

Sweep = visual_named("threshold-sweep")
SHORT = {"size": "320x180", "fps": 5, "skip": ["first", "slide", "poor", "rest"]}


def tone(seconds, pitch=997, level=1.0, rate=RATE):
    return (level * np.sin(np.arange(seconds * rate) * 2 * np.pi * pitch / rate)).astype(np.float32)


def record(path, sound, rate=RATE, channels=1):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes((np.repeat(sound, channels) * 32767).astype("<i2").tobytes())


@pytest.fixture(autouse=True)
def takes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record("takes/rows.wav", tone(7, 300, 0.02, 16_000), 16_000)
    record("takes/Best.WAV", np.pad(tone(1, 500, 1, 44_100), 44_100), 44_100, channels=2)
    record("takes/root.wav", tone(2, 800, 0.3))


def test_loudness_agrees_with_the_standards_reference_tone():
    assert loudness(tone(2)) == pytest.approx(-3.01, abs=0.1)


def test_a_loud_click_is_limited_and_the_rest_keeps_its_level():
    sound = tone(3, level=0.01)
    sound[RATE : RATE + 10] = 0.2
    result = levelled(sound)
    assert abs(result).max() <= CEILING + 1e-6
    assert loudness(result) == pytest.approx(TARGET, abs=0.2)


@pytest.mark.parametrize(("format", "codec"), [("mp4", "aac"), ("webm", "opus")])
def test_each_recording_is_heard_whole_in_its_step_at_one_loudness(format, codec):
    picture = treereel.render("threshold-sweep", voice="takes", **SHORT)
    (video,) = picture.save(f"a.{format}")
    with av.open(str(video)) as file:
        assert file.streams.audio[0].codec_context.codec.canonical_name == codec
        assert sum(1 for _ in file.decode(video=0)) == round(picture.facts["steps"][-1]["end"] * 5)
    with video.open("rb") as file:
        track = decoded(file, format)
    assert len(track) / RATE == pytest.approx(picture.facts["steps"][-1]["end"], abs=0.05)
    assert abs(track).max() < 0.95
    for step, (seconds, pitch) in zip(picture.facts["steps"], [(7, 300), (1, 500), (2, 800)], strict=True):
        sound = track[round(step["start"] * RATE) : round(step["end"] * RATE)]
        heard = np.flatnonzero(abs(sound) > 0.05) / RATE
        assert (heard[0], heard[-1] - heard[0]) == pytest.approx((LEAD_IN, seconds), abs=0.07)
        assert abs(np.fft.rfft(sound)).argmax() * RATE / len(sound) == pytest.approx(pitch, abs=2)
        assert loudness(sound) == pytest.approx(TARGET, abs=1.2)
        assert step["spoken"]
    again = treereel.render("threshold-sweep", voice="takes", **SHORT).save(f"b.{format}")
    assert again[0].read_bytes() == video.read_bytes()


def test_a_hold_follows_the_speech_and_the_player_waits_for_it():
    plain, held = (Sweep(voice="takes", hold=hold).story().steps[0] for hold in ({}, {"rows": 1}))
    assert held.end - plain.end == 30
    assert 7 * 30 < plain.rests_from(30) < plain.end


def test_without_narration_nothing_is_spoken():
    facts = Sweep(voice="takes", narrate=False).story().facts()
    assert "spoken" not in facts["steps"][0] and facts == Sweep().story().facts()


def test_steps_without_a_recording_are_named():
    assert "no recording for first, slide, poor, rest" in " ".join(Sweep(voice="takes").story().notices)
    Path("empty").mkdir()
    with pytest.raises(InputError, match=r"rows\.wav: rows, first"):
        Sweep(voice="empty").story()


def test_a_folder_for_the_language_or_visual_comes_first():
    record("takes/uk/pruning/best.wav", tone(3))
    record("takes/pruning/best.wav", tone(2))
    speeches = [
        pickle.loads(pickle.dumps(narrator_for(lang, Path("takes")))).speak(Line("Hi.", "best", visual))
        for lang, visual in [("en", "staircase"), ("en", "pruning"), ("uk", "pruning")]
    ]
    assert [round(speech.seconds) for speech in speeches] == [1, 2, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"voice": "nobody"}, "not a voice's name"),
        ({"voice": "en_US-john-medium", "lang": "uk"}, "speaks 'en'"),
        ({"voice": "lone.onnx"}, r"lone\.onnx\.json"),
        ({"voice": "broken"}, r"best\.mp3 cannot be used"),
        ({"voice": "twice"}, "Keep one"),
        ({"narrate": True, "lang": "de", "words": "de.toml"}, "no voice of its own"),
    ],
)
def test_a_bad_voice_is_named(options, message):
    for name in ("lone.onnx", "broken/best.mp3", "twice/best.mp3", "twice/best.wav", "de.toml"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(b"# nothing")
    with pytest.raises(InputError, match=message):
        Sweep(**options).story()


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ['-m pip install "piper-tts']),
        ("ja", ['-m pip install "pyopenjtalk-plus']),
        ("uk", ['-m pip install "num2words', "apt install rhvoice rhvoice-ukrainian"]),
    ],
)
def test_a_missing_engine_gets_the_line_to_run(lang, lines, monkeypatch, capsys):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    monkeypatch.setenv("PATH", "")
    assert run(["threshold-sweep", "--narrate", "--lang", lang]) == 2
    error = capsys.readouterr().err
    assert all(line in error for line in lines)
    assert run(["threshold-sweep", "--narrate", "--lang", lang, "--list-steps"]) == 0


def test_the_line_to_run_agrees_with_the_extras():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    declared = project["optional-dependencies"]
    voices = {line for extra in declared if extra.startswith("voice") for line in declared[extra]}
    assert voices == set(extras.REQUIREMENTS.values())


def test_a_build_follows_the_recordings(monkeypatch):
    project = Path("render.toml").absolute()
    project.write_text(
        '[visuals.a]\nvisual = "threshold-sweep"\nformats = ["json"]\nvoice = "takes"', "utf-8"
    )
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert not build(project).failures and not check(project).stale
    record("../takes/first.wav", tone(9))
    assert check(project).stale
    build(project)
    step = json.loads(Path("../figures/a.json").read_text("utf-8"))["steps"][1]
    assert step["end"] - step["start"] > 9


@pytest.mark.parametrize("format", ["mp4", "webm"])
def test_speeches_that_were_encoded_apart_join_without_a_click(format):
    story = Sweep(voice="takes", **SHORT).story()
    with save(story, [Path(f"a.{format}")])[0].open("rb") as file:
        track = decoded(file, format)
    expected = np.zeros_like(track)
    for step in story.steps:
        said, due = step.beat.speech.samples / 2**15, round((step.start / story.fps + LEAD_IN) * RATE)
        starts = [at for at in range(due - 512, due + 513) if at % (1024 if format == "mp4" else 960) == 0]
        start = min(starts, key=lambda at: np.square(track[at : at + len(said)] - said).sum())
        expected[start : start + len(said)] = said
    assert abs(track - expected).max() < 0.15 * abs(expected).max()
    silent = np.convolve(abs(expected[::48]), np.ones(101), "same").repeat(48)[: len(track)] == 0
    assert abs(track[silent]).max() < 1e-3


def test_adding_sound_keeps_chapters():
    (video,) = treereel.render("threshold-sweep", **SHORT).save("plain.mp4")
    chapter = {"id": 1, "start": 0, "end": 2, "time_base": Fraction(1), "metadata": {"title": "One"}}
    with av.open(str(video)) as source, av.open("a.mp4", "w") as file:
        stream = file.add_stream_from_template(source.streams.video[0], opaque=True)
        file.set_chapters([chapter])
        for packet in list(source.demux())[:-1]:
            packet.stream = stream
            file.mux(packet)
    story = Sweep(**SHORT).story()
    story = with_speech(story, [Speech("", bytes(RATE), "A voice")] * len(story.steps))
    Soundtrack(story, "mp4").add_to(Path("a.mp4"), story.steps)
    with av.open("a.mp4") as file:
        assert [one["metadata"]["title"] for one in file.chapters()] == ["One"]
        assert len(file.streams.audio) == 1 and file.metadata["comment"] == "A voice"
