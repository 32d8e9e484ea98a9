"""A verdict's errors as a picture shows them: some of its models, in the story's order, to fitting digits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from treereel.story.verdict_words import error_reading, scored_on
from treereel.story.verdicts import Verdict
from treereel.story.words import Words
from treereel.text.numbers import Format

_TRENDS = {"better": "falls", "worse": "rises", "alike": "is"}


@dataclass(frozen=True)
class ErrorCurve:
    verdict: Verdict
    shown: Sequence[int]  # for each position on the curve, its position in the verdict
    write: Format

    @staticmethod
    def of(words: Words, verdict: Verdict, shown: Sequence[int] | None = None) -> "ErrorCurve":
        shown = range(len(verdict.errors)) if shown is None else shown
        compared = [verdict.errors[at] for at in verdict.contrasted]
        largest = max(max(verdict.errors[at], verdict.train[at]) for at in shown)
        return ErrorCurve(verdict, shown, error_format(words, [largest], compared))

    @property
    def train(self) -> list[float]:
        return [self.verdict.train[at] for at in self.shown]

    @property
    def unseen(self) -> list[float]:
        return [self.verdict.errors[at] for at in self.shown]

    @property
    def noise(self) -> list[float]:
        return [self.verdict.standard_errors[at] for at in self.shown]

    @property
    def best(self) -> int:
        return self.shown.index(self.verdict.best)

    def reading(self, words: Words, position: int) -> str:
        return error_reading(words, self.verdict, self.write(self.unseen[position]))

    def values(self, words: Words, position: int) -> dict[str, str]:
        """A message's {on}, {error} and {train}."""
        errors = {"error": self.unseen[position], "train": self.train[position]}
        return {"on": scored_on(words, self.verdict)} | {key: self.write(one) for key, one in errors.items()}

    def train_trend(self, before: int, now: int) -> str:
        """As a reader of the printed numbers sees it: 'falls', 'rises' or 'same'."""
        old, new = self.train[before], self.train[now]
        return "same" if self.write(old) == self.write(new) else "falls" if new < old else "rises"

    def unseen_trend(self, before: int, now: int) -> str:
        """The same, or just 'is' where the change is within noise."""
        if self.write(self.unseen[before]) == self.write(self.unseen[now]):
            return "same"
        return _TRENDS[self.verdict.compare(self.shown[now], self.shown[before])]

    def overfitting(self, words: Words, depths: Sequence[int | None]) -> str:
        """The evidence against the last of `depths`, for a verdict that calls it overfit."""
        verdict = self.verdict
        other = {"other": depths[verdict.rival], "least": self.write(verdict.errors[verdict.rival])}
        return words.say("overfits", depth=words.depth(depths[-1]), **other, **self.values(words, -1))


def error_format(words: Words, shown: Sequence[float], compared: Sequence[float]) -> Format:
    """Percentages for classes. It has the digits to tell those that are `compared` apart."""
    if words.dataset.classes is None:
        return words.numbers.apart([max(shown), *compared])
    return partial(
        words.numbers.percent, decimals=_percent_decimals(sorted({round(one, 12) for one in compared}))
    )


def _percent_decimals(shares: Sequence[float]) -> int:
    decimals = 0
    while len({round(share * 100, decimals) for share in shares}) < len(shares):
        decimals += 1
    return decimals
