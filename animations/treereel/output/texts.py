"""The outputs that are text: JSON facts and WebVTT captions."""

import json
import sys
from html import escape
from typing import Any

from treereel.story.story import Story


def facts_json(story: Story[Any]) -> str:
    facts, limit = story.facts(), sys.getrecursionlimit()
    # A tree is nested as deep as it is tall, and the encoder recurses. Indents would take quadratic room.
    depth = _depth(facts.get("tree"))
    sys.setrecursionlimit(limit + 2 * depth)
    try:
        return json.dumps(facts, ensure_ascii=False, allow_nan=False, indent=2 if depth < 16 else None) + "\n"
    finally:
        sys.setrecursionlimit(limit)


def captions_vtt(story: Story[Any]) -> str:
    cues = [
        f"{number}\n{_clock(step.start / story.fps)} --> {_clock(step.end / story.fps)}\n"
        + escape(" ".join(step.caption.splitlines()), quote=False)
        for number, step in enumerate(story.steps, 1)
        if step.caption
    ]
    return "\n\n".join(["WEBVTT", *cues]) + "\n"


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


def _depth(tree: dict[str, Any] | None) -> int:
    level, depth = [tree] if tree else [], 0
    while level := [node[side] for node in level if "left" in node for side in ("left", "right")]:
        depth += 1
    return depth
