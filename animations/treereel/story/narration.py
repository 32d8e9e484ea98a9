"""Giving a story its voice."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treereel.story.story import Content, Story, schedule
from treereel.story.words_file import readings_of
from treereel.text.language import Language
from treereel.voice.speech import Line, Speech

if TYPE_CHECKING:
    from treereel.voice.narrator import Narrator


def narrator_of(language: Language, voice: str | Path | None, speed: float) -> "Narrator":
    from treereel.voice.narrator import narrator_for

    return narrator_for(language.code, voice, speed, readings_of(language))


def lines_of(story: Story[Any]) -> list[Line]:
    return [Line(str(step.caption), step.id, story.visual) for step in story.steps]


def with_speech(story: Story[Content], speeches: Sequence[Speech]) -> Story[Content]:
    """The story timed again, so that each of its steps waits for its speech."""
    by_id = dict(zip((step.id for step in story.steps), speeches, strict=True))
    beats = tuple(replace(beat, speech=by_id.get(beat.id)) for beat in story.beats)
    steps = schedule(beats, story.words.language.reading_speed, story.fps, story.speed)
    return replace(story, beats=beats, steps=steps)


def narrated(story: Story[Content], narrator: "Narrator") -> Story[Content]:
    lines = lines_of(story)
    notices, inputs = (*story.notices, *narrator.notices(lines)), (*story.inputs, *narrator.files)
    return with_speech(replace(story, notices=notices, inputs=inputs), narrator.speak_all(lines))
