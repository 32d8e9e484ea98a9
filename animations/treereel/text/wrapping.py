"""Fitting text into a width: break it into lines, or cut it short."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from os.path import commonprefix

Measure = Callable[[str], float]
_JAPANESE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_CLOSING = "、。，．）」』？！：・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々"
# A line may end after a space, or after a Japanese word: a run of kanji or katakana with its kana ending.
# Opening brackets never end a line, and closing marks never start one.
_UNBREAKABLE = re.compile(
    rf"[（「『]*(?:[^ {_JAPANESE}]+[\u3400-\u9fff]{{0,2}}|"
    rf"[\u3400-\u9fff]{{1,4}}|[\u30a1-\u30fc]{{1,10}}|[^ ])"
    rf"[\u3041-\u309f]{{0,6}}[{_CLOSING}]* *"
)


def _longest_prefix(text: str, width: float, measure: Measure, suffix: str = "") -> int:
    return bisect_right(range(1, len(text) + 1), width, key=lambda end: measure(text[:end] + suffix))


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


def wrap(text: str, width: float, measure: Measure, most_lines: int | None = None) -> list[str]:
    if measure(text) <= width:
        return [text]
    lines = [""]
    for word in _UNBREAKABLE.findall(text):
        if lines[-1] and measure((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
        while len(line := lines[-1].rstrip()) > 1 and measure(line) > width:
            end = max(_longest_prefix(line, width, measure), 1)
            lines[-1:] = [line[:end], lines[-1][end:]]
    if most_lines is not None and len(lines) > most_lines:
        lines[most_lines - 1 :] = [shorten("".join(lines[most_lines - 1 :]).rstrip(), width, measure)]
    return [line.rstrip() for line in lines]
