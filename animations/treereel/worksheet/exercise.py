"""What every kind of exercise provides, and the search for a different, fair one for each student."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, Self
from zlib import crc32

from treereel.graphics.flow import Block
from treereel.story.facts import Facts
from treereel.story.words import Words
from treereel.worksheet.pool import Pool, Random
from treereel.worksheet.writer import Writer


class Exercise:
    kind: ClassVar[str]
    tries: ClassVar[tuple[int, int]]  # samples for one variant: strictly judged, and then leniently

    @classmethod
    def propose(cls, pool: Pool, random: Random, strict: bool) -> Self | None:
        """One made from a random sample, if that is fair. `strict` also asks for the ideal size and shape."""
        raise NotImplementedError

    @classmethod
    def proposer(cls, pool: Pool, random: Random) -> Callable[[bool], Self | None]:
        """What the search calls. A kind that works on several samples at once overrides this instead."""
        return partial(cls.propose, pool, random)

    @classmethod
    def obstacle(cls, pool: Pool) -> str:
        """Why the table gives none."""
        raise NotImplementedError

    @property
    def identity(self) -> bytes:
        """No two variants share it."""
        raise NotImplementedError

    def facts(self, words: Words) -> Facts:
        raise NotImplementedError

    def title(self, words: Words) -> str:
        return words.say(self.kind.replace("-", "_"))

    def blocks(self, writer: Writer) -> list[Block]:
        """For the student, or for the key if the writer gives answers."""
        raise NotImplementedError


def variants(kind: type[Exercise], pool: Pool) -> Iterator[Exercise]:
    """Until no new one turns up. Each kind has its own random stream, so asking for more changes none."""
    propose, seen = kind.proposer(pool, Random([pool.study.seed, crc32(kind.kind.encode())])), set()
    for strict, tries in zip((True, False), kind.tries, strict=True):
        left = tries
        while left:
            left -= 1
            found = propose(strict)
            if found is not None and found.identity not in seen:
                seen.add(found.identity)
                left = tries
                yield found
