"""A story as a Scene class that the `manim` command renders, at its own size and frame rate."""

from typing import Any

from manim import ManimColor, Scene, tempconfig

from treereel.backends.manim.drawing import drawing
from treereel.backends.manim.scene import StoryScene
from treereel.story.stills import still
from treereel.story.story import Story


def scene_class(story: Story[Any], module: str) -> type[Scene]:
    """The command offers only the scenes that belong to the `module` that it is given."""

    class Animated(StoryScene):
        def __init__(self, **kwargs: Any) -> None:
            super().__init__(story, story.staging(), **kwargs)

        def construct(self) -> None:
            _paint_ground(self, story)
            # Manim's cache would hash the whole table for every step.
            with tempconfig({"disable_caching": True}):
                super().construct()

    class Still(Scene):
        def construct(self) -> None:
            _paint_ground(self, story)
            sheet = still(story, None, None)
            self.add(drawing(sheet.marks, sheet.canvas, story.look.typeface))

    name = story.visual.title().replace("-", "")
    return type(name, (Animated if story.steps else Still,), {"__module__": module})


def _paint_ground(scene: Scene, story: Story[Any]) -> None:
    camera: Any = scene.camera
    camera.background_color = ManimColor(story.look.theme.background)
