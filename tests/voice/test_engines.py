"""The real voices. `make test-voices` installs them and runs these."""

import os
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

from processes import render
from treereel.cli.commands import run
from treereel.errors import InputError
from treereel.voice.decoding import decoded
from treereel.voice.loudness import TARGET, loudness
from treereel.voice.narrator import DEFAULT_VOICES, narrator_for
from treereel.voice.speech import RATE, Line

pytestmark = pytest.mark.skipif(
    not os.environ.get("TREEREEL_TEST_VOICES"), reason="needs a download: run `make test-voices`"
)
SENTENCES = {
    "en": ("The area {} 75.", "Yes."),
    "ja": ("面積 {} 75。", "はい。"),
    "uk": ("Площа {} 75.", "Так."),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def model():
    from treereel.voice.engines.piper import voices_folder

    narrator_for("en").load()
    return voices_folder() / f"{DEFAULT_VOICES['en']}.onnx"


@pytest.mark.parametrize("lang", SENTENCES)
def test_speech_is_even_repeatable_and_voices_its_symbols(lang):
    template, short = SENTENCES[lang]
    lines = [Line(template.format("≤")), Line(template.format("")), Line(short), Line(""), Line("…")]
    narrator = narrator_for(lang)
    with_sign, without, word, *silent = narrator.speak_all(lines)
    assert with_sign.seconds > without.seconds + 0.15
    assert not any(speech.pcm for speech in silent)
    for speech in (with_sign, without, word):
        assert loudness(speech.samples / 2**15) == pytest.approx(TARGET, abs=1)
    assert pickle.loads(pickle.dumps(narrator)).speak(lines[0]) == with_sign
    assert len({narrator.key(line) for line in lines[:3]}) == 3
    assert narrator_for(lang, speed=1.5).speak(lines[0]).seconds < 0.9 * with_sign.seconds


@pytest.mark.parametrize("lang", SENTENCES)
def test_the_same_command_gives_the_same_video(lang):
    command = ["threshold-sweep", "--narrate", "--lang", lang, "--size", "320x180", "--fps", "5"]
    command += ["--skip", "rows,first,slide,poor,rest"]
    assert run([*command, "-o", "a.mp4", "-o", "a.webm"]) == 0
    assert render(*command, "-o", "b.mp4", "-o", "b.webm")[0] == 0
    for format in ("mp4", "webm"):
        assert Path(f"a.{format}").read_bytes() == Path(f"b.{format}").read_bytes()
        with Path(f"a.{format}").open("rb") as file:
            track = decoded(file, format)
        assert loudness(track) == pytest.approx(TARGET, abs=1) and abs(track).max() < 0.95
        assert np.all(abs(track[-RATE // 5 :]) < 0.01), "the last sentence is cut off"


def test_a_voice_from_a_file_sounds_the_same_and_is_never_replaced(model):
    for ending in ("", ".json"):
        shutil.copy(f"{model}{ending}", f"own.onnx{ending}")
    line = Line("A leaf.")
    assert narrator_for("en", Path("own.onnx")).speak(line).pcm == narrator_for("en").speak(line).pcm
    command = ["threshold-sweep", "--voice", "own.onnx", "--skip", "rows,first,slide,poor,rest,best"]
    assert run([*command, "-o", "own.onnx.json"]) == 2


def test_a_voice_downloads_once_and_a_broken_download_leaves_nothing(model, monkeypatch, caplog):
    sizes = [1000, None]

    def download(name, folder):
        (folder / model.name).write_bytes(model.read_bytes()[: sizes.pop(0)])
        shutil.copy(f"{model}.json", folder)

    monkeypatch.setattr("piper.download_voices.download_voice", download)
    monkeypatch.setenv("TREEREEL_VOICES", str(Path("voices").absolute()))
    with pytest.raises(InputError, match="arrived damaged"):
        narrator_for("en").load()
    assert not list(Path("voices").rglob("*.onnx*"))
    caplog.clear()
    for _ in range(2):
        assert narrator_for("en").speak(Line("Yes.")).seconds > 0.2
    assert caplog.text.count("Downloading the voice") == 1
