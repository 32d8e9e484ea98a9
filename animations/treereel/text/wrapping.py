"""Fitting text into a width: break it into lines, or cut it short."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix

Measure = Callable[[str], float]
# UAX 14 lets a Japanese line end almost anywhere. It reads better after a word, that is a run of kanji or
# katakana with its kana ending, so a break that matches this is taken only when the word is too long.
# The same goes for a break after the slash of km/h.
_KANJI, _KATAKANA, _HIRAGANA = "\u3400-\u9fff々", "\u30a1-\u30fc", "\u3041-\u309f"
_INSIDE_A_WORD = re.compile(rf"[^ 、。][{_HIRAGANA}]|[{_KANJI}\d][{_KANJI}]|[{_KATAKANA}]{{2}}|/.")
_LETTER = "[A-Za-z0-9А-яЄІЇєії_]"
_PLAIN_WORD = re.compile(rf"{_LETTER}+[.,:]? ?")
_BETWEEN_WORDS = re.compile(rf"(?:(?<={_LETTER} )|(?<={_LETTER}[.,:] ))(?={_LETTER})")  # always a break
_JOINTS = re.compile(r"(?<=[^_]_)(?=[^_])|(?<=[^\W\d]\.)(?=[^\W\d])|(?<=[a-z]{2})(?=[A-Z][a-z])")


@lru_cache(maxsize=4096)
def _units(text: str) -> tuple[str, ...]:
    """The pieces between which UAX 14 allows a break."""
    if _PLAIN_WORD.fullmatch(text):  # most names, which then need no import
        return (text,)
    if len(phrases := _BETWEEN_WORDS.split(text)) > 1:  # the library is slow, and sentences share phrases
        return tuple(unit for phrase in phrases for unit in _units(phrase))
    from uniseg.linebreak import line_break_units

    return tuple(line_break_units(text))


def _pieces(text: str, width: float, measure: Measure) -> Iterator[str]:
    """Whole words. One that is wider than a line comes apart, at its `_` or inner capitals if it has any."""
    words: list[list[str]] = []
    for unit in _units(text):
        if words and _INSIDE_A_WORD.fullmatch(words[-1][-1][-1] + unit[0]):
            words[-1].append(unit)
        else:
            words.append([unit])
    for units in words:
        if measure((word := "".join(units)).rstrip()) <= width:
            yield word
            continue
        for unit in units:
            yield from [unit] if measure(unit.rstrip()) <= width else _JOINTS.split(unit)


def widest_word(text: str, measure: Measure) -> float:
    """The least width at which `wrap` cuts no word in two."""
    return max((measure(piece.rstrip()) for piece in _pieces(text, 0, measure)), default=0)


def _longest_prefix(text: str, width: float, measure: Measure) -> int:
    return bisect_right(range(1, len(text) + 1), width, key=lambda end: measure(text[:end]))


def shorten(text: str, width: float, measure: Measure) -> str:
    """Cut the middle out: long names often differ only in how they end."""
    if measure(text) <= width:
        return text

    def keeping(count: int) -> str:
        tail = count // 3 if count >= 9 else 0
        return text[: count - tail].rstrip() + "…" + text[len(text) - tail :].lstrip()

    return keeping(bisect_right(range(1, len(text)), width, key=lambda count: measure(keeping(count))))


def shorten_apart(texts: Sequence[str], width: float, measure: Measure) -> list[str]:
    """Names that would look alike once cut short lose what they have in common instead."""
    alike: dict[str, list[str]] = {}
    for text in dict.fromkeys(texts):
        alike.setdefault(shorten(text, width, measure), []).append(text)
    found = {group[0]: short for short, group in alike.items()}
    for group in (group for group in alike.values() if len(group) > 1):
        found |= {
            text: shorten(core, width, measure) for text, core in zip(group, _cores(group), strict=True)
        }
    return [found[text] for text in texts]


def _cores(texts: Sequence[str]) -> list[str]:
    # A short word or number at the end of the common start is kept whole.
    start = len(re.sub(r"[0-9A-Za-zЀ-ӿ]{1,3}$", "", commonprefix(texts)))  # noqa: RUF071 (not paths)
    end = len(commonprefix([text[start:][::-1] for text in texts]))  # noqa: RUF071
    return ["…" * (start > 0) + text[start : len(text) - end] + "…" * (end > 0) for text in texts]


def _drop_words(text: str, width: float, measure: Measure) -> str:
    """As `shorten`, but between words if it can be."""
    *words, last = _pieces(text, width, measure)
    fitting = bisect_right(
        range(len(words)), width, key=lambda count: measure("".join(words[:count]).rstrip() + "…" + last)
    )
    return "".join(words[: fitting - 1]).rstrip() + "…" + last if fitting else shorten(text, width, measure)


def wrap(text: str, width: float, measure: Measure, most_lines: int | None = None) -> list[str]:
    if measure(text) <= width:
        return [text]
    lines = [""]
    for word in _pieces(text, width, measure):
        if lines[-1] and measure((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
        while len(line := lines[-1].rstrip()) > 1 and measure(line) > width:
            end = max(_longest_prefix(line, width, measure), 1)
            lines[-1:] = [line[:end], lines[-1][end:]]
    if most_lines is not None and len(lines) > most_lines:
        lines[most_lines - 1 :] = [_drop_words("".join(lines[most_lines - 1 :]).rstrip(), width, measure)]
    return [line.rstrip() for line in lines]
