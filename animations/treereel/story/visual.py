"""A visual is a frozen dataclass of options that knows how to tell its story."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, get_type_hints

from treereel.errors import InputError
from treereel.graphics.marks import Sheet
from treereel.graphics.theme import load_theme
from treereel.story import options as opt
from treereel.story.crowding import with_fitting_text
from treereel.story.messages import messages_for
from treereel.story.narration import narrated, narrator_of
from treereel.story.quiz import Quiz, asking, opening_alone
from treereel.story.rewriting import rewritten_beats, rewritten_caption
from treereel.story.row_names import with_rows_named
from treereel.story.story import Beat, Content, Look, Staged, Story, schedule
from treereel.story.study import Study
from treereel.story.words import Words
from treereel.story.words_file import untranslated_notices
from treereel.text.typeface import Typeface

if TYPE_CHECKING:
    from treereel.voice.narrator import Narrator


class OptionAndDefault(NamedTuple):
    option: opt.Option
    default: Any


@dataclass(frozen=True, kw_only=True)
class Visual:
    name: ClassVar[str]
    kind: ClassVar[str]  # which formats it comes in: a key of FORMATS in output/formats.py
    summary: ClassVar[str]
    example: ClassVar[str]  # options that follow the visual's name in --help
    without: ClassVar[tuple[str, ...]] = ()  # inherited options that this visual has no use for

    say: opt.Say = ()
    words: opt.WordsFile = None

    lang: opt.Lang = "en"
    theme: opt.ThemeName = "light"
    size: opt.Size = None
    text_scale: opt.TextScale = 1.0
    title: opt.Title = None
    no_captions: opt.NoCaptions = False
    font: opt.FontFile = None

    def __post_init__(self) -> None:
        offered = self.options()
        for field in fields(self):
            value = getattr(self, field.name)
            if value is field.default:
                continue
            if field.name not in offered:
                raise InputError(f"{self.name} has no option {opt.flag(field.name)}. Leave it out.")
            object.__setattr__(self, field.name, offered[field.name].option.read(field.name, value))

    @classmethod
    def options(cls) -> Mapping[str, OptionAndDefault]:
        return _offered(cls)  # type: ignore[arg-type]  # mypy takes the instances' __hash__ for the class's

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        """What happens when an option whose default is None is left out, for help and reference pages."""
        return {"size": "1920x1080"}

    @classmethod
    def describe(cls, name: str) -> str:
        """An option's help, with its default."""
        option, default = cls.options()[name]
        if default is None or default == ():
            shown = cls.shown_defaults().get(name, "")
        else:
            shown = opt.as_typed(default) if option.metavar else ""
        return option.help + " Repeatable." * option.repeatable + (f"  [default: {shown}]" if shown else "")

    def story(self) -> Story[Any]:
        raise NotImplementedError

    def wording(self, rows: str | None = None) -> Words:
        """`rows` is what the author calls them."""
        language, messages = messages_for(type(self), self.name, self.lang, self.words)
        if rows is not None:
            messages = with_rows_named(messages, rows, language)
        return Words(language, messages, rows_named=rows is not None)

    def _story(
        self, source: Study | Words, content: Content, title: str | None, quiz: Quiz | None, **parts: Any
    ) -> Story[Content]:
        words = _words_of(source)
        if quiz and quiz.hidden:
            alt = words.sentences(quiz.scene, quiz.question)
            parts |= {"hides_answers": True, "alt": alt, "details": {"answers_hidden": True}}
        elif quiz:
            parts["unsaid"] = (quiz.question,)
        if isinstance(source, Study):
            parts["details"] = {"data": source.facts(), **parts["details"]}
            parts |= {"notices": tuple(source.notices), "footnote": source.footnote}
        parts["notices"] = (*parts.get("notices", ()), *untranslated_notices(words.language, words.messages))
        theme = load_theme(self.theme)
        tables = (getattr(self, name, None) for name in ("data", "test_data"))
        files = (*tables, Path(self.theme), self.font, theme.font, self.words)
        return Story(
            visual=self.name,
            kind=self.kind,
            title=self.title if self.title is not None else title or words.say("title"),
            content=content,
            words=words,
            inputs=tuple(file for file in files if isinstance(file, Path)),
            look=Look(
                theme, Typeface(self.font or theme.font), self.size, not self.no_captions, self.text_scale
            ),
            **parts,
        )


def _words_of(source: Study | Words) -> Words:
    return source.words if isinstance(source, Study) else source


@cache
def _offered(visual: type[Visual]) -> dict[str, OptionAndDefault]:
    hints = get_type_hints(visual, include_extras=True)
    look = [field.name for field in fields(Animation)]  # listed last, after what is particular to the visual
    return {
        field.name: OptionAndDefault(hints[field.name].__metadata__[0], field.default)
        for field in sorted(fields(visual), key=lambda field: field.name in look)
        if field.name not in visual.without
    }


@dataclass(frozen=True, kw_only=True)
class Figure(Visual):
    kind = "figure"

    def tell(
        self,
        source: Study | Words,
        content: Content,
        *,
        draw: Callable[[Story[Content]], Sheet],
        caption: str,
        alt: str,
        facts: Mapping[str, Any],
        title: str | None = None,
        quiz: Quiz | None = None,
    ) -> Story[Content]:
        caption, unsaid = (quiz.question, [caption]) if quiz and quiz.hidden else (caption, [])
        said = {"caption": rewritten_caption(caption, _words_of(source), self.say), "unsaid": tuple(unsaid)}
        story = self._story(source, content, title, quiz, draw=draw, alt=alt, details=facts, **said)
        return with_fitting_text(story)


@dataclass(frozen=True, kw_only=True)
class Animation(Visual):
    kind = "animation"

    hold: opt.Hold = ()
    skip: opt.Skip = ()
    fps: opt.Fps = 30
    speed: opt.Speed = 1.0
    narrate: opt.Narrate = None
    voice: opt.Voice = None

    def narrator(self) -> "Narrator | None":
        """Giving a voice is enough, unless narration is turned off."""
        wanted = self.voice is not None if self.narrate is None else self.narrate
        return narrator_of(self.wording().language, self.voice, self.speed) if wanted else None

    def tell(
        self,
        source: Study | Words,
        content: Content,
        *,
        screenplay: Callable[[Story[Content]], Staged],
        beats: Sequence[Beat],
        alt: str,
        facts: Mapping[str, Any],
        title: str | None = None,
        poster: int | None = None,
        quiz: Quiz | None = None,
    ) -> Story[Content]:
        assert len({beat.id for beat in beats}) == len(beats), "each step needs an id of its own"
        words = _words_of(source)
        unsaid: tuple[str, ...] = ()
        if quiz and quiz.hidden:
            unsaid = tuple(
                beat.caption
                for beat in rewritten_beats(beats, words, self.say, (), self.skip)
                if not beat.skipped
            )
            beats = opening_alone(rewritten_beats(asking(beats, quiz), words, self.say, self.hold, self.skip))
        else:
            beats = rewritten_beats(beats, words, self.say, self.hold, self.skip)
        steps = schedule(beats, words.language.reading_speed, self.fps, self.speed)
        # If the poster's own step is skipped, the next one shows what it did.
        before = sum(not beat.skipped for beat in beats[: (poster or len(beats)) - 1])
        timing = {"beats": beats, "steps": steps, "fps": self.fps, "speed": self.speed, "unsaid": unsaid}
        timing["poster"] = min(before + 1, len(steps))
        story = self._story(
            source, content, title, quiz, screenplay=screenplay, alt=alt, details=facts, **timing
        )
        story = with_fitting_text(story)
        return narrated(story, narrator) if (narrator := self.narrator()) else story
