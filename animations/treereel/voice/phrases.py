"""Text cut into the pieces that an engine speaks in one breath."""

import re
from collections.abc import Iterator

LONGEST = 120  # characters; Piper takes about 1.5 MB of memory for each
AFTER_SENTENCE, AFTER_CLAUSE = 0.25, 0.1  # seconds


def phrases(text: str) -> Iterator[tuple[float, str]]:
    """Each with the pause before it."""
    sentences = re.split(r"(?<=[.?!])\s+|(?<=[。？！])", text)
    for number, sentence in enumerate(one for one in sentences if any(map(str.isalnum, one))):
        for part, phrase in enumerate(_short(sentence)):
            yield AFTER_CLAUSE if part else AFTER_SENTENCE if number else 0, phrase


def _short(sentence: str) -> list[str]:
    """Cut near the middle, at a comma if there is one."""
    if len(sentence) <= LONGEST:
        return [sentence]
    middle = len(sentence) // 2
    places = (match.end() for mark in (r"[,:] |、", " ") for match in re.finditer(mark, sentence))
    inside = [place for place in places if abs(place - middle) < 0.7 * middle]
    cut = min(
        inside, key=lambda at: (sentence[:at].rstrip()[-1:].isalnum(), abs(at - middle)), default=middle
    )
    return _short(sentence[:cut].strip()) + _short(sentence[cut:].strip())
