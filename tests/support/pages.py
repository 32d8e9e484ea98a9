"""The small site that the tests of pages share, and ways to read a player as a viewer would."""

import numpy as np

from awkward import HOSTILE
from browsers import pixels
from pictures import story_of
from treereel.backends.cairo import to_pixels
from treereel.output.saving import save
from treereel.output.screens import page_layouts

GREEN = (0x2E, 0x9E, 0x5B)
SMALL = {"size": "480x270", "fps": 4}
TITLE = " ".join(HOSTILE) + " </script><img src=x onerror=alert(1)> {{ 1 }}"
# The height of the smallest label in CSS pixels, from the layout whose file is on show.
LABEL = """(() => {
    const figure = document.querySelector("figure"), shown = figure.querySelector("video, img");
    const name = (shown.poster ?? shown.src).match(/(?:\\.(upright|sideways))?\\.png$/)[1] ?? "";
    const [width, height] = figure.dataset.layouts.match(`(?:^| )${name}:(.*?)x([^ ]*)`).slice(1);
    const box = figure.querySelector(".treereel-sheet").getBoundingClientRect();
    return 22 * Math.min(box.width / width, box.height / height);
})()"""
# What sticks out of the window or over the picture, and whether the page scrolls.
MISFITS = """(() => {
    const root = document.documentElement, sheet = document.querySelector(".treereel-sheet");
    const shown = [...document.querySelectorAll("button, summary, input, figcaption, .treereel-sentence")]
        .filter((one) => one.checkVisibility() && !one.closest("ol"));
    const boxes = [sheet, ...shown].map((one) => [one.className || one.tagName, one.getBoundingClientRect()]);
    const found = boxes.filter(([, a], at) => a.left < -1 || a.top < -1 || a.right > innerWidth + 1
        || a.bottom > innerHeight + 1 || a.height < 20 || a.width < 20
        || boxes.slice(0, at).some(([, b]) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)).map(([name]) => name);
    return root.scrollHeight > innerHeight || root.scrollWidth > innerWidth ? [...found, "scrolls"] : found;
})()"""


class Site:
    def __init__(self, folder):
        self.folder = folder
        (folder / "green.toml").write_text('background = "#2E9E5B"', "utf-8")
        self.stories = {
            "cuts": story_of("partition-growth", theme=folder / "green.toml", speed=2, **SMALL),
            "поріг #1": story_of(
                "threshold-sweep",
                lang="uk",
                theme="dark",
                title=TITLE,
                label={"area": "<b>{{x"},
                speed=6,
                **SMALL,
            ),
            "tree": story_of("tree-diagram", lang="ja", title=TITLE, size="480x270"),
        }
        for stem, story in self.stories.items():
            save(story, [folder / f"{stem}.html"])
        self.cuts = self.stories["cuts"]
        self.sentences = [step.caption for step in self.cuts.steps]
        self._stills = {
            name: [pixels(to_pixels(one.look, sheet)) for sheet in one.sheets()]
            for name, one in page_layouts(self.cuts).items()
        }

    def __truediv__(self, name):
        return self.folder / name

    def step_in(self, screenshot, layout=""):
        """The step of "cuts", from 0, that a picture is most like."""
        seen = pixels(screenshot)
        return int(np.argmin([np.square(seen - still).mean() for still in self._stills[layout]]))

    def resting(self, index):
        """An expression: the player of "cuts" rests in a step's hold, and its sentence is that step's."""
        step, fps = self.cuts.steps[index], self.cuts.fps
        return f"""((video) => video.paused && !video.seeking
            && document.querySelector(".treereel-held").hidden
            && {step.still_from / fps} <= video.currentTime && video.currentTime < {step.end / fps}
            && document.querySelector("[aria-live]").textContent === {str(step.caption)!r}
        )(document.querySelector("video"))"""
