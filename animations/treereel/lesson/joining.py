"""From an outline to the parts of one story, and the staging that hands each step to its part."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from treereel.errors import InputError
from treereel.lesson.held_figure import held
from treereel.lesson.outline import OPENING, Card, Entry, Outline
from treereel.lesson.title_card import Signpost, TitleCard, canvas_of
from treereel.story.rewriting import placeholders
from treereel.story.sentence import Sentence, check_template
from treereel.story.staging import Staging
from treereel.story.story import TITLE_CARD, Beat, Chapter, Story
from treereel.story.timeline import Timeline
from treereel.story.words import Words

CARD_MOTION, CARD_HOLD, PAUSE = 0.7, 0.4, 0.6  # seconds; a pause ends each part


def joined_parts(
    outline: Outline, stories: Mapping[str, Story[Any]], words: Words, opening: Card | None
) -> list[Story[Any]]:
    """Each entry is a chapter. A card before it opens that chapter and names it; any other card is its own.

    `stories` are the entries', by name.
    """
    model = next(iter(stories.values()))
    parts = [_card(OPENING, opening, model, words)] if opening else []
    begun = 0
    for number, (card, entry) in enumerate(_chapters(outline), 1):
        title, story = "", stories[entry.name] if entry else model
        if card:
            parts.append(_card(f"{entry.name}.intro" if entry else f"card-{number}", card, story, words))
        if entry:
            parts.append(_part(entry.name, story, words))
            title = story.title or entry.name
        first, *others = parts[begun].beats
        first = replace(first, chapter=card.title if card else title)
        parts[begun], begun = replace(parts[begun], beats=(first, *others)), len(parts)
    return parts


def signposted(parts: Sequence[Story[Any]], chapters: Sequence[Chapter]) -> tuple[Story[Any], ...]:
    """Each card gets the chapters that are left once the author has skipped what they will."""
    titles = [chapter.title for chapter in chapters]
    places = {step.id: at for at, chapter in enumerate(chapters) for step in chapter.steps} | {OPENING: -1}
    return tuple(
        replace(part, content=Signpost(titles, places.get(part.beats[0].id, -1)))
        if part.visual == TITLE_CARD
        else part
        for part in parts
    )


def _chapters(outline: Outline) -> Iterator[tuple[Card | None, Entry | None]]:
    for before, item, after in zip([None, *outline], outline, [*outline[1:], None], strict=False):
        if isinstance(item, Entry):
            yield before if isinstance(before, Card) else None, item
        elif not isinstance(after, Entry):
            yield item, None


def _card(id: str, card: Card, about: Story[Any], words: Words) -> Story[Signpost]:
    said, values = card.say or Sentence(card.title), placeholders("", about.words)
    if isinstance(said, Sentence):
        said = Sentence(said, values | dict(said.values), said.keys)
    else:
        check_template(said, values, words.language, f"the card '{card.title}'")
        said = Sentence(words.language.format(" ".join(said.split("\n")), **values), values)
    return Story(
        visual=TITLE_CARD,
        title=card.title,
        alt=card.title,
        content=Signpost((), -1),
        details={},
        words=words,
        look=about.look,
        screenplay=TitleCard,
        beats=(Beat(id, TitleCard.appear, said, CARD_MOTION, hold=CARD_HOLD),),
    )


def _part(name: str, story: Story[Any], words: Words) -> Story[Any]:
    story = story if story.steps else held(story, words)
    last = [beat for beat in story.beats if not beat.skipped][-1]

    def in_lesson(beat: Beat) -> Beat:
        said = Sentence.of(beat.caption)
        caption = Sentence(said, placeholders(said, story.words), said.keys)
        return replace(beat, id=f"{name}.{beat.id}", caption=caption, hold=beat.hold + PAUSE * (beat is last))

    return replace(story, beats=tuple(map(in_lesson, story.beats)))


def refuse_repeats(beats: Sequence[Beat]) -> None:
    seen: set[str] = set()
    for beat in beats:
        if beat.id in seen:
            raise InputError(f"Two steps of the lesson would have the id '{beat.id}'. Rename an entry.")
        seen.add(beat.id)


@dataclass(frozen=True)
class Relay(Staging):
    """It has no layers of its own."""

    stage: Callable[[str], Staging]

    def of_step(self, step: str) -> Staging:
        return self.stage(step)


class LessonScreenplay:
    """A part is laid out when one of its steps is first wanted, and only the latest is kept."""

    def __init__(self, story: Story[Any]) -> None:
        self.story = story

    def staging(self) -> Staging:
        story = self.story
        firsts = {beat.id: part.beats[0].id for part in story.parts for beat in part.beats}
        stage = lru_cache(1)(lambda first: story.part_with(first).staging())
        return Relay(canvas_of(story), story.look.size, (), Timeline({}), lambda step: stage(firsts[step]))
