"""`render lesson`: its options, and the way from them to one story."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from treereel.errors import InputError
from treereel.graphics.theme import load_theme
from treereel.lesson.agreement import agreeing
from treereel.lesson.ensemble_sequence import EnsembleSequencer
from treereel.lesson.joining import LessonScreenplay, joined_parts, refuse_repeats, signposted
from treereel.lesson.outline import LOOK, OPENING, TEST_SIZE, WHOLE, Card, Entry, Outline, part_named
from treereel.lesson.sequence import Sequencer
from treereel.registry import LESSON
from treereel.story import options as opt
from treereel.story import parsers, recipe
from treereel.story.cross_validation import USUAL_FOLDS, Folds
from treereel.story.crowding import with_fitting_text
from treereel.story.ensemble_visual import MethodVisual
from treereel.story.facts import Facts
from treereel.story.messages import with_variants
from treereel.story.shared_work import sharing_work
from treereel.story.story import Story
from treereel.story.study import SAMPLED, Study
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals import visual_named

FEWEST_TO_TEST = 30  # rows; a smaller table is a worked example, and all of it is used
NUMERIC_DATASET = "house-prices"
METHOD_DATASETS = {"bagging": "melons", "forest": "melons", "boosting": NUMERIC_DATASET}
TITLE = ".title"  # after a part's name, the id of its chapter's title

Part = Annotated[
    tuple[str, ...],
    opt.Option(
        parsers.texts, "VISUAL", "Show these visuals instead, in order, on one table.", repeatable=True
    ),
]
Parts = Annotated[Outline, opt.Option(tuple, "PARTS", "A project's entries and cards.", python_only=True)]


class WorkedOut(NamedTuple):
    opening: Card | None
    outline: Outline
    stories: dict[str, Story[Any]]  # the entries', by name
    words: Words
    notices: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Lesson(MethodVisual, Animation):
    name = LESSON
    summary = "A whole lesson on one table: the question, a split, the tree, overfitting, the score, a recap."
    example = "--data titanic.csv --target Survived --narrate -o lesson.mp4 -o handout.pdf"
    default_dataset = "noisy-flats"
    without = ("max_leaf_nodes", "model")

    part: Part = ()
    parts: Parts = ()
    test_size: opt.TestSize = TEST_SIZE
    folds: Folds = USUAL_FOLDS
    query: opt.Query = ()

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"max_depth": "chosen by validation"}

    def story(self) -> Story[None]:
        opening, outline, stories, words, notices = self.worked_out()
        outline, stories, say = _retitled(outline, stories, self.say)
        parts = joined_parts(outline, stories, words, opening)
        beats = [beat for part in parts for beat in part.beats]
        refuse_repeats(beats)
        chapters = [beat.chapter for beat in beats if beat.chapter is not None]
        story = replace(self, say=say, text_scale=1, skip=_whole_parts(self.skip, parts)).tell(
            words,
            None,
            screenplay=LessonScreenplay,
            beats=beats,
            alt=words.say("alt", n=len(chapters), chapters=words.listing(chapters)),
            facts=_facts(stories),
            title=opening.title if opening else chapters[0],
            poster=1,
        )
        notices = tuple(dict.fromkeys((*notices, *story.notices)))
        inputs = tuple(dict.fromkeys(file for one in (story, *stories.values()) for file in one.inputs))
        story = replace(story, parts=signposted(parts, story.chapters), notices=notices, inputs=inputs)
        return with_fitting_text(replace(story, look=replace(story.look, text_scale=self.text_scale)))

    def worked_out(self) -> WorkedOut:
        """Everything but the joining, the author's changes to its steps, and the voice."""
        if self.part and self.parts:
            raise InputError("part and parts both say what the lesson shows. Keep one of them.")
        with sharing_work():
            return self._of_entries() if self.parts else self._of_table()

    def _of_entries(self) -> WorkedOut:
        outline = agreeing(self.parts, self._given())
        stories = self._stories(outline)
        rows = next(item.options.get("rows") for item in outline if isinstance(item, Entry))
        opening = Card(self.title) if self.title else None
        return WorkedOut(opening, outline, stories, self.wording(rows), _notices(stories))

    def _of_table(self) -> WorkedOut:
        lesson = self._suited()
        study = lesson.study()
        many = self.method not in (None, "tree")
        if not self.part:
            recipe.refuse_idle(self.method or "tree", self._given())
        study.words = with_variants(study.words, ["_if_many_trees"] * many)
        words, notices = study.words, tuple(study.notices)
        chooses = study.test is not None and self.max_depth is None and (bool(self.part) or not many)
        trial = lesson.depth_trial(study, self.folds) if chooses else None
        sequencer = (EnsembleSequencer if many else Sequencer)(study, lesson._shared(study), trial)
        outline = sequencer.of_parts(self.part) if self.part else sequencer.whole_lesson()
        stories = self._stories(outline)
        usual = words.say("title_builtin" if study.dataset.builtin else "title", target=words.target)
        title = usual if self.title is None else self.title
        opening = Card(title, "" if self.part else words.say(OPENING, target=words.target)) if title else None
        if self.part:
            return WorkedOut(opening, _introduced(outline, stories, words), stories, words, _notices(stories))
        # Parts that the lesson chose tell of its own choices, except where they speak of an option.
        notices += tuple(notice for notice in _notices(stories) if notice.startswith("--"))
        return WorkedOut(opening, outline, stories, words, notices)

    def _suited(self) -> "Lesson":
        """With a built-in set that its parts can show, and no test rows where there are too few."""
        lesson, kinds = self, [part_named(name) for name in self.part]
        numeric = any(getattr(kind, "only_task", None) == "regression" for kind in kinds)
        if self.data is None and self.dataset is None:
            usual = METHOD_DATASETS.get(self.method or "", self.default_dataset)
            lesson = replace(self, dataset=NUMERIC_DATASET if numeric else usual)
        by_default = self.test_size is Lesson.test_size and self.test_data is None and not self.stratify
        if by_default and not self.part and len(lesson.load().y) < FEWEST_TO_TEST:
            lesson = replace(lesson, test_size=0)
        return lesson

    def _given(self) -> dict[str, Any]:
        """The author's options that are for the parts."""
        values = {name: getattr(self, name) for name in self.options() if name not in WHOLE}
        return {name: value for name, value in values.items() if value is not getattr(Lesson, name)}

    def _shared(self, study: Study) -> dict[str, Any]:
        """With the settings in which the visuals' own defaults differ."""
        given = {name: value for name, value in self._given().items() if name != "max_depth"}
        if self.test_data is None:
            given["test_size"] = self.test_size
        if study.test is not None:
            given["folds"] = self.folds
        return given | ({"criterion": study.rules.criterion} if study.dataset.classes else {})

    def _stories(self, outline: Outline) -> dict[str, Story[Any]]:
        return {item.name: self._told(item) for item in outline if isinstance(item, Entry)}

    def _told(self, entry: Entry) -> Story[Any]:
        kind = visual_named(entry.visual)
        look = {key: getattr(self, key) for key in LOOK if key in kind.options()}
        look |= {"words": entry.options["words"]} if "words" in entry.options else {}
        options = {**entry.options, **look, **_own_accents(entry.options, self.theme)}
        try:
            return kind(**options).story()
        except InputError as error:
            raise InputError(f"In the lesson's part '{entry.name}': {error}") from error


def _own_accents(options: Mapping[str, Any], theme: str) -> dict[str, Any]:
    """An entry's theme file stays if it keeps the lesson's background: green balls must be green."""
    own = options.get("theme")
    keeps = own is not None and load_theme(str(own)).background == load_theme(theme).background
    return {"theme": own} if keeps and str(own).endswith(".toml") else {}


def _introduced(outline: Outline, stories: Mapping[str, Story[Any]], words: Words) -> Outline:
    """A card before each entry, with a linking sentence if the lesson has one for its visual."""
    items: list[Entry | Card] = []
    for entry in (item for item in outline if isinstance(item, Entry)):
        link = f"before_{entry.visual.replace('-', '_')}"
        title = stories[entry.name].title
        items += [Card(title, words.say(link) if link in words.messages else ""), entry]
    return items


def _retitled(
    outline: Outline, stories: Mapping[str, Story[Any]], say: tuple[str, ...]
) -> tuple[Outline, dict[str, Story[Any]], tuple[str, ...]]:
    """--say PART.title=TEXT renames a part and the card before it. Gives the rest of --say too."""
    items, rest = list(outline), {id.strip(): text for id, _, text in (pair.partition("=") for pair in say)}
    titles = {name: rest.pop(name + TITLE).strip() for name in stories if name + TITLE in rest}
    for at, (card, entry) in enumerate(pairwise(outline)):
        if isinstance(card, Card) and isinstance(entry, Entry) and titles.get(entry.name):
            items[at] = card._replace(title=titles[entry.name])
    renamed = {name: replace(story, title=titles.get(name, story.title)) for name, story in stories.items()}
    return items, renamed, tuple(f"{id}={text}" for id, text in rest.items())


def _whole_parts(skip: tuple[str, ...], parts: list[Story[Any]]) -> tuple[str, ...]:
    """A part's name stands for its card and all its steps."""
    ids = [beat.id for part in parts for beat in part.beats]
    names = [name.strip() for listed in skip for name in listed.split(",")]
    return tuple(id for name in names for id in [id for id in ids if id.startswith(f"{name}.")] or [name])


def _notices(stories: Mapping[str, Story[Any]]) -> tuple[str, ...]:
    """A sample of dots is owned up to in each picture, and would be one more line for each part."""
    notices = dict.fromkeys(notice for story in stories.values() for notice in story.notices)
    return tuple(notice for notice in notices if not notice.endswith(SAMPLED))


def _facts(stories: Mapping[str, Story[Any]]) -> Facts:
    """`data` is that of the part with the most features."""
    tables = [story.details["data"] for story in stories.values() if "data" in story.details]
    data = {"data": max(tables, key=lambda table: len(table["features"]))} if tables else {}
    return data | {"parts": partial(_part_facts, stories)}


def _part_facts(stories: Mapping[str, Story[Any]]) -> list[Facts]:
    """Their sentences are among the lesson's steps."""
    return [
        {"id": name} | {key: value for key, value in story.facts().items() if key not in ("steps", "caption")}
        for name, story in stories.items()
    ]
