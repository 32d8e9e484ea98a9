"""Every question that a few rows allow, scored by hand to find the best."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from treereel.cart import Samples, scan
from treereel.graphics.flow import Block
from treereel.story.facts import Facts, question_facts
from treereel.story.split_ranking import CandidateSplit, SplitRanking
from treereel.story.words import Words
from treereel.worksheet.arithmetic import Arithmetic, impurity_sum, tidy
from treereel.worksheet.exercise import Exercise
from treereel.worksheet.pool import Pool, Random, printed_rows, table_facts
from treereel.worksheet.writer import Writer

FEWEST_ROWS = 6
TINY = 12  # rows; such a table may have no sample in which rounding never moves a last digit
MOST_CUTS, MOST_NUMERIC_CUTS = 7, 5  # squared errors take longer to work out
SAFE_LEAD = 10  # in the last stated digit; rounding every step moves a score by 2 at most
# Shares of the impurity before any question.
CLEAR_LEAD, LEAST_GAIN, MOST_GAIN = 0.04, 0.15, 0.9
CLOSE_SECOND, CLOSE_NUMERIC_SECOND = 0.5, 0.7  # of the winner's gain


@dataclass(frozen=True)
class BestSplit(Exercise):
    kind = "best-split"
    tries = (600, 600)

    rows: Samples
    features: list[int]
    ranking: SplitRanking  # every candidate, so the winner is the engine's root
    criterion: str
    decimals: int

    @classmethod
    def propose(cls, pool: Pool, random: Random, strict: bool) -> Self | None:
        offered = pool.pick(random, 3, pool.numbers if strict else pool.features)
        fewest, most = 4 if strict else 3, MOST_NUMERIC_CUTS if pool.numeric_target else MOST_CUTS
        count = random.randint(FEWEST_ROWS, (7 if pool.numeric_target else 9) + 2 * (not strict))
        rows = pool.all.take(pool.draw(random, count, offered, random.randint(2, 4)))
        if len(rows) < FEWEST_ROWS or not np.ptp(rows.y):
            return None
        features: list[int] = []
        cuts = 0
        for at in offered:
            values = len(np.unique(rows.x[:, at]))
            own = values if rows.categorical[at] and values > 2 else values - 1
            if own and cuts < fewest and cuts + own <= most:
                features, cuts = sorted([*features, at]), cuts + own
        if cuts < fewest:
            return None
        rows = rows.take(np.lexsort(rows.x[:, features[::-1]].T))
        scans = [scan(rows, pool.rules, at) for at in features]
        ranking = SplitRanking([CandidateSplit(one, at) for one in scans for at in range(len(one))])
        found = cls(rows, features, ranking, pool.rules.criterion, pool.decimals)
        has_no_choice = not strict and len(pool.all) <= TINY
        return found if found._is_fair(strict) and (has_no_choice or found._adds_up(pool.words)) else None

    @classmethod
    def obstacle(cls, pool: Pool) -> str:
        if len(pool.all) < FEWEST_ROWS:
            return f"it needs at least {FEWEST_ROWS} rows"
        return (
            f"no sample had 3 to {MOST_CUTS} possible questions with a clear winner among them "
            "that cannot be seen at a glance"
        )

    @property
    def identity(self) -> bytes:
        return printed_rows(self.rows, self.features)

    @property
    def _winner(self) -> CandidateSplit:
        return self.ranking.winners[0]

    def _is_fair(self, strict: bool) -> bool:
        second, best = sorted(candidate.gain for candidate in self.ranking.candidates)[-2:]
        whole, numeric = self.ranking.impurity, not self.rows.n_classes
        lead = (best - second) * (len(self.rows) if numeric else 1)  # as it is printed
        is_clear = lead >= SAFE_LEAD * 10.0**-self.decimals and best - second >= CLEAR_LEAD * whole * strict
        if strict and numeric and self._wins_at_biggest_jump():
            return False
        has_rival = second >= (CLOSE_NUMERIC_SECOND if numeric else CLOSE_SECOND) * best
        return is_clear and has_rival and LEAST_GAIN * whole <= best <= MOST_GAIN * whole

    def _wins_at_biggest_jump(self) -> bool:
        """Where anyone would cut, without working anything out."""
        question = self._winner.question
        values = self.rows.x[:, question.feature]
        jumps = np.abs(np.diff(self.rows.y[values.argsort(kind="stable")]))
        return bool(jumps.argmax() + 1 == question.goes_left(values).sum())

    def _adds_up(self, words: Words) -> bool:
        sums = self._arithmetic(words)
        self._gain(sums)
        return all(self._worked(words, sums, one) and sums.adds_up for one in self.ranking.candidates)

    def facts(self, words: Words) -> Facts:
        def scored(candidate: CandidateSplit) -> Facts:
            facts = {"threshold": None} | question_facts(words.dataset, candidate.question)
            facts |= {} if facts["threshold"] is None else {"threshold": tidy(facts["threshold"])}
            return facts | {
                "gain": candidate.gain,
                "weighted_impurity" if self.rows.n_classes else "sse": self._score(candidate),
            }

        return {
            "table": table_facts(words.dataset, self.rows.x, self.features, self.rows.y),
            "decimals": self.decimals,
            "answer": scored(self._winner) | {"candidates": list(map(scored, self.ranking.candidates))},
        }

    def blocks(self, writer: Writer) -> list[Block]:
        words, rows, sums = writer.words, self.rows, self._arithmetic(writer.words)
        candidates, say = self.ranking.candidates, writer.words.say
        task = say("split_task", rows=words.rows(len(rows)), target=words.target)
        measure = say(f"{self.criterion}_short") if rows.n_classes else "SSE"
        parts = (say("side_count" if rows.n_classes else "side_mean"), measure)
        header = [say("of_side", side=say(side), name=part) for side in ("yes", "no") for part in parts]
        cells, lines = zip(*(self._worked(words, sums, one) for one in candidates), strict=True)
        blocks = [
            writer.text(
                words.sentences(task, say(f"{self.criterion}_scoring"), say("rounding", n=self.decimals))
            ),
            *writer.data(writer.columns(rows.x, self.features, rows.y)),
            writer.form(
                [say("question"), *header, say("weighted" if rows.n_classes else "sse_sum")],
                cells,
                stressed=candidates.index(self._winner),
            ),
            writer.answer(say("best_question"), words.question(self._winner.question)),
        ]
        if rows.n_classes:
            before, gain = self._gain(sums)
            blocks += [
                writer.answer(say("before_split", measure=measure), before),
                writer.answer(say("its_gain"), gain),
            ]
        if not writer.answers:
            return blocks + writer.room(4)
        for own, working in zip(cells, lines, strict=True):
            blocks += writer.working(own[0], working)
        return blocks

    def _arithmetic(self, words: Words) -> Arithmetic:
        return Arithmetic(words.numbers, self.decimals, trim=not self.rows.n_classes)

    def _score(self, candidate: CandidateSplit) -> float:
        if self.rows.n_classes:
            return self.ranking.impurity - candidate.gain
        return float(candidate.scan.sse[candidate.at])

    def _gain(self, sums: Arithmetic) -> tuple[str, str]:
        """The impurity before any question, and what the winner takes off it. Numbers are ranked without."""
        if not self.rows.n_classes:
            return "", ""
        whole, left = self.ranking.impurity, self._score(self._winner)
        counts = np.bincount(self.rows.y.astype(np.int64)).tolist()
        gain = sums.result(self._winner.gain, sums.printed(whole) - sums.printed(left))
        return (
            f"{impurity_sum(self.criterion, counts)} {sums.result(whole)}",
            f"{sums.write(whole)} − {sums.write(left)} {gain}",
        )

    def _worked(
        self, words: Words, sums: Arithmetic, candidate: CandidateSplit
    ) -> tuple[list[str], list[str]]:
        """A question's row of the table, and the lines of arithmetic behind it."""
        question, groups, total = candidate.question, candidate.scan.branches(candidate.at), len(self.rows)
        branches = question.branch_of(self.rows.x[:, question.feature])
        cells, lines, terms, worked = [words.question(question)], [], [], 0.0
        for branch in words.reading_order(question):
            side, count = words.answer_at(question, branch), int(groups.n[branch])
            if self.rows.n_classes:
                value = float(groups.impurity(self.criterion)[branch])
                formula = impurity_sum(self.criterion, groups.counts[branch].astype(np.int64).tolist())
                lines.append(words.say("of_side", side=side, name=f"{formula} {sums.result(value)}"))
                cells += [str(count), sums.write(value)]
                terms.append(f"{count}/{total} × {sums.write(value)}")
                worked += count / total * sums.printed(value)
            else:
                value, values = float(groups.sse[branch]), self.rows.y[branches == branch].tolist()
                lines += _squared_errors(words, sums, side, values, value)
                cells += [sums.write(sum(values) / count), sums.write(value)]
                terms.append(sums.write(value))
                worked += sums.printed(value)
        score, name = self._score(candidate), words.say("weighted" if self.rows.n_classes else "sse_sum")
        lines.append(
            words.say("of_side", side=name, name=f"{' + '.join(terms)} {sums.result(score, worked)}")
        )
        return [*cells, sums.write(score)], lines


def _squared_errors(words: Words, sums: Arithmetic, side: str, values: list[float], sse: float) -> list[str]:
    if len(values) == 1:
        return [words.say("side_alone", side=side, mean=sums.write(values[0]))]
    errors = [sums.printed(value - sums.printed(sum(values) / len(values))) for value in values]
    squares = " + ".join(f"{sums.term(error)}²" for error in errors)
    result = sums.result(sse, sum(error * error for error in errors))
    lines = f"{words.say('side_mean')} = {sums.mean(values)}", f"SSE = {squares} {result}"
    return [words.say("of_side", side=side, name=line) for line in lines]
