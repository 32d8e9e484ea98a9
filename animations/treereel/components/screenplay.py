"""The base of every animation's drawing: the shared frame, its own layers, and a method for each beat."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from treereel.components.page import Page
from treereel.graphics.marks import Marks, faded, settled
from treereel.story.staging import Layer, Staging
from treereel.story.story import Content, Step, Story
from treereel.story.timeline import Dial, Settings, Timeline, steady
from treereel.story.try_it import Slider, TryIt

CAPTION_FADE = 0.36  # seconds


def caption_fade(step: Step) -> float:
    """The share of its motion that a step takes to change the sentence."""
    return min(CAPTION_FADE / step.beat.motion, 1)


class Screenplay(Generic[Content]):
    """A subclass lays its layers out in `set_stage`, and a method for each beat returns its moves."""

    def __init__(self, story: Story[Content]) -> None:
        self.story, self.content, self.words = story, story.content, story.words
        self.page = page = Page(story)
        self.pen, self.theme, self.stage = page.pen, page.pen.theme, page.stage
        self._layers: list[Layer] = []
        self._step_number = Dial(1)
        self.show(page.frame())
        self.show(page.dots, self._step_number, name="progress")
        self.set_stage()
        self.show(self._caption, self._step_number)

    def set_stage(self) -> None:
        raise NotImplementedError

    def show(
        self, draw: Marks | Callable[..., Marks], *dials: Dial, fade: Dial | None = None, name: str = ""
    ) -> None:
        """Put marks on the stage, over those before. A function is called with its dials' values.

        It must depend on nothing else that changes: it is called again only when they turn.
        """
        self._layers.append(Layer(draw if callable(draw) else lambda: draw, dials, fade, name))

    def staging(self) -> Staging:
        moves = {beat.id: list(beat.action(self, *beat.args)) for beat in self.story.beats}
        for number, step in enumerate(self.story.steps, 1):
            fading = 0, caption_fade(step)
            moves[step.id].insert(0, self._step_number.to(number, fading, steady))
        timeline = Timeline.of(moves, [beat.id for beat in self.story.beats if beat.skipped])
        return Staging(self.page.canvas, self.page.pixels, self._layers, timeline)

    def ending(self) -> Settings:
        """The dials as the last beat leaves them."""
        return Settings().turned(turn for beat in self.story.beats for turn in beat.action(self, *beat.args))

    def try_it(self) -> TryIt | None:
        """The live picture that a page offers after the video. One that has any returns `self.offer(...)`."""
        return None

    def offer(
        self,
        sliders: Sequence[Slider],
        sentence: Callable[..., str],
        *told_from: Dial,
        held: Mapping[Dial, float] | None = None,
        **more: Any,
    ) -> TryIt:
        """The stage as the last beat leaves it, but for the `held` dials. `more` are fields of `TryIt`.

        `sentence` is given the values of `told_from`. The visual's message `try_hint` says what to do.
        """
        return TryIt(
            canvas=self.page.canvas,
            layers=[layer for layer in self._layers if self._step_number not in layer.dials],
            settings=Settings(self.ending() | dict(held or {})),
            sliders=sliders,
            hint=self.words.say("try_hint"),
            sentence=sentence,
            told_from=told_from,
            **more,
        )

    def _caption(self, number: float) -> Marks:
        """The old sentence leaves before the new one comes, so that they never lie on each other."""
        return faded(self.page.caption(self.story.steps[round(number) - 1].caption), settled(number))
