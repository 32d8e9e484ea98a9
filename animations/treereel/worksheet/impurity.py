"""The Gini impurity, entropy or variance of one group, term by term."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from treereel.cart import Samples, impurity_terms
from treereel.graphics.flow import Block
from treereel.story.facts import Facts
from treereel.story.words import Words
from treereel.worksheet.arithmetic import Arithmetic, impurity_term
from treereel.worksheet.exercise import Exercise
from treereel.worksheet.pool import Pool, Random, printed_rows, table_facts
from treereel.worksheet.writer import Writer

EASY_MEAN = 5  # rows: their mean has just one more decimal place than they do


@dataclass(frozen=True)
class Impurity(Exercise):
    kind = "impurity"
    tries = (200, 400)

    rows: Samples
    features: list[int]  # printed beside the target, so that the rows look like rows
    criterion: str
    decimals: int

    @classmethod
    def propose(cls, pool: Pool, random: Random, strict: bool) -> Self | None:
        features = pool.pick(random, 1, pool.features)
        sizes = (EASY_MEAN, EASY_MEAN + 1) if pool.numeric_target else (7, 13)
        count = random.randint(*sizes) if strict else random.randint(4, sizes[1] + 1)
        rows = pool.all.take(pool.draw(random, count, features))
        if len(rows) < (count if strict else 4):
            return None
        found, counts = (
            cls(rows, features, pool.rules.criterion, pool.decimals),
            np.unique(rows.y, return_counts=True)[1],
        )
        sums = found._arithmetic(pool.words)
        if pool.numeric_target:
            mean = float(rows.y.mean())
            fair = len(counts) > 2 - (not strict) and sums.result(mean).startswith("=")
        else:  # a pure or an even mix is known by heart
            fair = counts.min() < counts.max()
        if not fair:
            return None
        found._total(sums)
        return found if sums.adds_up else None

    @classmethod
    def obstacle(cls, pool: Pool) -> str:
        return "it needs at least 4 rows whose targets differ, and are not an even mix of classes"

    @property
    def identity(self) -> bytes:
        return printed_rows(self.rows, self.features)

    @property
    def _terms(self) -> list[float]:
        y = self.rows.y
        terms = (
            impurity_terms(np.unique(y, return_counts=True)[1], self.criterion)
            if self.rows.n_classes
            else (y - y.mean()) ** 2
        )
        return list(terms.tolist())

    @property
    def _divisor(self) -> int:
        return 1 if self.rows.n_classes else len(self.rows)

    @property
    def _value(self) -> float:
        return sum(self._terms) / self._divisor

    def facts(self, words: Words) -> Facts:
        return {
            "table": table_facts(words.dataset, self.rows.x, self.features, self.rows.y),
            "decimals": self.decimals,
            "answer": {"impurity": self._value, "terms": self._terms},
        }

    def title(self, words: Words) -> str:
        return words.say("impurity" if self.rows.n_classes else "spread")

    def blocks(self, writer: Writer) -> list[Block]:
        words, rows, sums = writer.words, self.rows, self._arithmetic(writer.words)
        task = words.say(f"{self.criterion}_task", target=words.target, rows=words.rows(len(rows)))
        name = words.say(self.criterion if rows.n_classes else "variance")
        return [
            writer.text(words.sentences(task, words.say("rounding", n=self.decimals))),
            *(self._shares(writer, sums) if rows.n_classes else self._deviations(writer, sums)),
            writer.answer(f"{name} =", self._total(sums)),
            *writer.room(0),
        ]

    def _arithmetic(self, words: Words) -> Arithmetic:
        return Arithmetic(words.numbers, self.decimals, trim=not self.rows.n_classes)

    def _total(self, sums: Arithmetic) -> str:
        added, worked = sums.added(self._terms), sum(map(sums.printed, self._terms)) / self._divisor
        written = added if self.rows.n_classes else f"({added}) ÷ {self._divisor}"
        return f"{written} {sums.result(self._value, worked)}"

    def _shares(self, writer: Writer, sums: Arithmetic) -> list[Block]:
        words, total = writer.words, len(self.rows)
        kinds, counts = (found.tolist() for found in np.unique(self.rows.y, return_counts=True))
        header = [words.target, words.say("count"), words.say("share"), words.say(f"{self.criterion}_term")]
        lines = [
            [
                words.bare_class(kind),
                str(count),
                f"{count}/{total}",
                f"{impurity_term(self.criterion, count, total)} {sums.result(term)}",
            ]
            for kind, count, term in zip(kinds, counts, self._terms, strict=True)
        ]
        return [
            *writer.data(writer.columns(self.rows.x, self.features, self.rows.y)),
            writer.form(header, lines),
        ]

    def _deviations(self, writer: Writer, sums: Arithmetic) -> list[Block]:
        words, values, mean = writer.words, self.rows.y.tolist(), float(self.rows.y.mean())
        given = writer.columns(self.rows.x, self.features, self.rows.y)
        errors = [sums.printed(value - mean) for value in values]
        gaps = (
            f"{sums.write(v)} − {sums.term(mean)} = {sums.write(e)}"
            for v, e in zip(values, errors, strict=True)
        )
        squares = (
            f"{sums.term(e)}² {sums.result(term)}" for e, term in zip(errors, self._terms, strict=True)
        )
        worked = [words.say("deviation"), *gaps], [words.say("deviation_squared"), *squares]
        header, *lines = zip(*given, *worked, strict=True)
        return [
            writer.form(header, lines, len(given)),
            writer.answer(f"{words.say('mean')} =", sums.mean(values)),
        ]
