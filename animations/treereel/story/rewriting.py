"""An author's changes to a story's steps: --say, --hold and --skip."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from treereel.errors import InputError
from treereel.story import parsers
from treereel.story.sentence import Rewritten, Sentence, check_template
from treereel.story.story import Beat
from treereel.story.words import Words

CAPTION = "caption"  # the id of a figure's one sentence
LONGEST_HOLD = 600  # seconds


def rewritten_caption(caption: str, words: Words, say: Sequence[str]) -> str:
    return _reworded(caption, _by_id("--say", say, [CAPTION]).get(CAPTION), CAPTION, words)


def rewritten_beats(
    beats: Sequence[Beat], words: Words, say: Sequence[str], hold: Sequence[str], skip: Sequence[str]
) -> tuple[Beat, ...]:
    ids = [beat.id for beat in beats]
    said, held = _by_id("--say", say, ids), _by_id("--hold", hold, ids)
    skipped = {_known("--skip", id, ids) for listed in skip for id in listed.split(",")}
    if len(skipped) == len(ids):
        raise InputError("--skip drops every step. Keep at least one.")
    return tuple(
        replace(
            beat,
            caption=_reworded(beat.caption, said.get(beat.id), beat.id, words),
            hold=beat.hold + _seconds(beat.id, held.get(beat.id, "0")),
            skipped=beat.skipped or beat.id in skipped,
        )
        for beat in beats
    )


def placeholders(caption: str, words: Words) -> dict[str, Any]:
    """The sentence's own values, and what any sentence about the table may mention."""
    own = dict(Sentence.of(caption).values)
    return own if words.table is None else own | {"target": own.get("target", words.target)}


def _reworded(caption: str, template: str | None, id: str, words: Words) -> str:
    if template is None:
        return caption
    values = placeholders(caption, words)
    check_template(template, values, words.language, f"--say {id}")
    return Rewritten(words.language.format(" ".join(template.split("\n")), **values), values)


def _by_id(option: str, pairs: Iterable[str], ids: Sequence[str]) -> Mapping[str, str]:
    split = (pair.partition("=") for pair in pairs)
    return {_known(option, id, ids): text.strip() for id, _, text in split}


def _known(option: str, id: str, ids: Sequence[str]) -> str:
    if id.strip() not in ids:
        raise InputError(f"{option}: there is no step '{id.strip()}'. Choose from: {', '.join(ids)}.")
    return id.strip()


def _seconds(id: str, written: str) -> float:
    try:
        return parsers.number(0, LONGEST_HOLD)(written.removesuffix("s"))
    except ValueError as error:
        raise InputError(f"--hold {id}={written}: {error}, in seconds.") from None
