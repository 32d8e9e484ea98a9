"""A lesson's chapters and subtitle track, inside its mp4 or webm."""

from collections.abc import Iterator
from fractions import Fraction
from html import escape
from mmap import mmap
from pathlib import Path
from typing import Any

import av

from treereel.output.remuxing import Packets, remux
from treereel.story.story import Story

TICK = Fraction(1, 1000)
# FFmpeg's text encoders will not open without the header of an ASS script, though no cue goes through them.
HEADER = (
    b"[Script Info]\nScriptType: v4.00+\nPlayResX: 384\nPlayResY: 288\n\n[V4+ Styles]\n"
    b"Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment\n"
    b"Style: Default,Arial,16,&Hffffff,&H0,2\n\n[Events]\nFormat: Layer, Start, End, Style, Text\n"
)
SUBTITLE_HANDLER, ENABLED = b"hdlr" + bytes(8) + b"sbtl", 1  # from ISO 14496-12
LONGEST_CUE = 16_000  # characters: mov_text counts a cue's bytes in 16 bits
THREE_LETTERS = {"en": "eng", "ja": "jpn", "uk": "ukr"}  # ISO 639-2, which both containers use


def add_tracks(video: Path, format: str, story: Story[Any]) -> None:
    """To the draft of a video. Its picture and sound are copied as they are."""

    def add(file: av.container.OutputContainer) -> Packets:
        file.metadata["title"] = str(story.title)
        file.set_chapters(
            [
                {
                    "id": number,
                    "start": _ticks(chapter.start, story),
                    "end": _ticks(chapter.end, story),
                    "time_base": TICK,
                    "metadata": {"title": str(chapter.title)},
                }
                for number, chapter in enumerate(story.chapters, 1)
            ]
        )
        return _cues(_subtitles(file, format, story), format, story)

    remux(video, format, add)
    if format == "mp4" and story.look.captions:
        _turn_off_subtitles(video)


def _turn_off_subtitles(video: Path) -> None:
    """FFmpeg always enables them in an mp4, and players would show them over the captions in the picture."""
    with video.open("r+b") as file, mmap(file.fileno(), 0) as content:
        handler = content.find(SUBTITLE_HANDLER)  # the tracks' boxes come first in the file
        if handler >= 0:
            flags = content.rfind(b"tkhd", 0, handler) + 7
            content[flags] &= ~ENABLED


def _subtitles(file: av.container.OutputContainer, format: str, story: Story[Any]) -> Any:
    stream: Any = file.add_stream("mov_text" if format == "mp4" else "webvtt")
    stream.codec_context.subtitle_header, stream.codec_context.time_base = HEADER, TICK
    stream.time_base = TICK
    stream.metadata["language"] = THREE_LETTERS.get(story.words.language.code, "und")
    return stream


def _cues(stream: Any, format: str, story: Story[Any]) -> "Iterator[av.Packet[Any]]":
    for step in story.steps:
        if not (text := " ".join(step.caption.splitlines())[:LONGEST_CUE]):
            continue
        cue = escape(text, quote=False).encode() if format == "webm" else text.encode()
        packet: av.Packet[Any] = av.Packet(cue if format == "webm" else len(cue).to_bytes(2) + cue)
        packet.stream, packet.time_base, packet.is_keyframe = stream, TICK, True
        packet.pts = packet.dts = _ticks(step.start, story)
        packet.duration = _ticks(step.end, story) - _ticks(step.start, story)
        yield packet


def _ticks(frames: int, story: Story[Any]) -> int:
    return round(Fraction(frames, story.fps) / TICK)
