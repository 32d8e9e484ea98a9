"""Transcribe every default narration with Whisper, and count what comes back wrong.

docs/narration.md says how to install Whisper, and holds the figures.
"""

import argparse
import json
import re
import sys
from hashlib import sha256
from pathlib import Path

import numpy as np
from scipy.signal import resample_poly

from treereel.registry import visual_or_material
from treereel.visuals import NAMES, visual_named
from treereel.voice.narrator import narrator_for
from treereel.voice.speech import RATE, Line

LIMITS = {"en": (0.05, "words"), "uk": (0.05, "characters"), "ja": (0.08, "kana")}
SIGNS = {  # patterns for how they are heard, in the form that `units` gives
    "en": {"≤": "at most", "−": "minus"},
    "uk": {"≤": "щонайбільше", "−": "м[іи]нус"},  # Whisper often spells it as in Russian
    "ja": {"≤": "イカ", "−": "マイナス"},
}
WINDOW, GAP, WHISPER_RATE = 29, 0.5, 16_000  # seconds, seconds, samples a second
# The built-in sets have no negative threshold, so one more narration has some.
FROST = {"data": {"x": [-9, -7, -4, -1, 2, 6], "y": [-8.5, -8, -3, -2.5, 4, 5]}, "target": "y"}


def default_sentences(lang):
    """Figures count too: a lesson reads their captions aloud."""
    visuals = [visual_or_material(name)(lang=lang) for name in (*NAMES, "lesson")]
    stories = [visual.story() for visual in [*visuals, visual_named("threshold-sweep")(lang=lang, **FROST)]]
    return [str(text) for story in stories for text in [s.caption for s in story.steps] or [story.caption]]


def units(text, lang):
    if lang == "ja":
        import pyopenjtalk

        return re.findall("[ァ-ヶー]", pyopenjtalk.g2p(text, kana=True))
    return re.findall(r"[a-z]+" if lang == "en" else r"[^\W\d_]", text.lower().replace("'", ""))


def edit_distance(said, heard):
    row = list(range(len(heard) + 1))
    for at, unit in enumerate(said, 1):
        above, row = row, [at]
        for column, other in enumerate(heard):
            row.append(min(above[column] + (unit != other), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


def packed(speeches):
    """Whisper takes as long for one sentence as for 30 seconds of them."""
    keys, sounds = [], []
    for key, speech in speeches.items():
        sound = resample_poly(speech.samples / 2**15, WHISPER_RATE, RATE)
        if keys and sum(map(len, [*sounds, sound])) > WINDOW * WHISPER_RATE:
            yield keys, np.concatenate(sounds).astype(np.float32)
            keys, sounds = [], []
        keys.append(key)
        sounds += [sound, np.zeros(round(GAP * WHISPER_RATE))]
    if keys:
        yield keys, np.concatenate(sounds).astype(np.float32)


def transcripts(whisper, lang, speeches, cache):
    """Each window's keys and what was heard. A window is kept while all its sentences sound the same."""
    kept = json.loads(cache.read_text("utf-8")) if cache.exists() else []
    windows = [(keys, heard) for keys, heard in kept if set(keys) <= set(speeches)]
    done = {key for keys, _ in windows for key in keys}
    for keys, sound in packed({key: speech for key, speech in speeches.items() if key not in done}):
        segments, _ = whisper.transcribe(
            sound, lang, beam_size=5, temperature=0, condition_on_previous_text=False
        )
        windows.append((keys, " ".join(segment.text.strip() for segment in segments)))
        cache.write_text(json.dumps(windows, ensure_ascii=False), "utf-8")
    return windows


def check(whisper, lang, cache):
    narrator = narrator_for(lang)
    sentences, speeches = {}, {}
    for text in dict.fromkeys(default_sentences(lang)):
        speech = narrator.speak(Line(text))
        key = sha256(speech.pcm).hexdigest()
        sentences[key], speeches[key] = text, speech
    spell, (limit, name) = narrator.speller.spell, LIMITS[lang]
    wrong = total = 0
    gap = " " if lang == "en" else ""
    signs = {sign: [0, 0] for sign in SIGNS[lang]}
    for keys, transcript in transcripts(whisper, lang, speeches, cache):
        texts = [sentences[key] for key in keys]
        # Whisper writes numbers in digits, so its text is spelt by the same rules.
        said, heard = (units(" ".join(map(spell, side)), lang) for side in (texts, [transcript]))
        errors = edit_distance(said, heard)
        wrong, total, lost = wrong + errors, total + len(said), ""
        for sign, word in SIGNS[lang].items():
            written = "".join(texts).count(sign)
            meant, found = (len(re.findall(word, gap.join(side))) for side in (said, heard))
            missed = min(max(max(meant, written) - found, 0), written)
            signs[sign] = [signs[sign][0] + written - missed, signs[sign][1] + written]
            lost += sign * missed
        if lost or errors > limit * len(said):
            print(f"{errors}/{len(said)} {lost}\n  {' '.join(texts)}\n  {transcript}", file=sys.stderr)
    counts = ", ".join(f"{sign} heard {found} of {written}" for sign, (found, written) in signs.items())
    print(
        f"{lang}: {len(sentences)} sentences, {wrong} of {total} {name} wrong ({wrong / total:.1%}), {counts}"
    )
    return wrong < limit * total and all(found == written for found, written in signs.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a folder with Whisper, converted for CTranslate2")
    parser.add_argument("--lang", action="append", choices=list(LIMITS))
    parser.add_argument("--threads", type=int, default=1)
    given = parser.parse_args()
    from faster_whisper import WhisperModel

    whisper = WhisperModel(str(given.model), "cpu", compute_type="int8", cpu_threads=given.threads)
    passed = [check(whisper, lang, given.model / f"heard-{lang}.json") for lang in given.lang or LIMITS]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
