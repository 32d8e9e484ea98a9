"""HTML pages: the step player for an animation, and a figure with its caption."""

import os
from base64 import b64encode
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from treereel.backends.web.live import live_data
from treereel.components.screenplay import Screenplay
from treereel.output.page_frame import block, document, fill, interface_words, text
from treereel.story.story import Story
from treereel.story.try_it import TryIt

LIVE_ROOM = 1_400_000  # bytes, for all the live pictures of a page
Layouts = Mapping[str, Story[Any]]


def page_html(layouts: Layouts, stem: str) -> str:
    """`stem` names the videos, pictures and captions that lie beside the page."""
    story, address = layouts[""], quote(os.fsencode(stem), safe="")
    if not story.steps:
        return document(story, _figure(layouts, f"{address}.png"))
    return document(story, _player(layouts, *(f"{address}.{ending}" for ending in ("mp4", "png", "vtt"))))


def inline_player(story: Story[Any], video: bytes, poster: bytes, captions: bytes) -> str:
    """A block that holds its own files, for a notebook."""
    files = {"video/mp4": video, "image/png": poster, "text/vtt": captions}
    return _player({"": story}, *(f"data:{kind};base64,{b64encode(f).decode()}" for kind, f in files.items()))


def _figure(layouts: Layouts, image: str) -> str:
    story = layouts[""]
    content = fill("figure.html", image=image, caption=text(story.caption), **_shared(layouts))
    return block(story, content, ["figure.css"], "figure.js")


def _player(layouts: Layouts, video: str, poster: str, captions: str) -> str:
    story, shared = layouts[""], _shared(layouts)
    files = {"video": video, "poster": poster, "track": captions}
    extras = {"sound": "" if story.narrated else "hidden", "live": _live_pictures(layouts)}
    content = fill("player.html", steps=_steps(story), **files, **extras, **shared)
    return block(story, content, ["player.css", "try-it.css"], "player.js")


def _shared(layouts: Layouts) -> dict[str, object]:
    story = layouts[""]
    # A figure may have grown beyond the size that it was given.
    sizes = {name: one.look.size if one.steps else one.sheets()[0].pixels for name, one in layouts.items()}
    canvases = (
        f"{name}:{width / layouts[name].look.scale:.1f}x{height / layouts[name].look.scale:.1f}"
        for name, (width, height) in sizes.items()
    )
    return interface_words(story) | {
        "lang": story.words.language.code,
        "title": text(story.title or story.alt),
        "alt": text(story.alt),
        "width": sizes[""][0],
        "height": sizes[""][1],
        "layouts": " ".join(canvases),
    }


def _steps(story: Story[Any]) -> str:
    titles = {chapter.steps[0].id: chapter.title for chapter in story.chapters}
    items = []
    for step in story.steps:
        items += [fill("chapter.html", title=text(titles[step.id]))] if step.id in titles else []
        # Times are a little way into their frames, where rounding cannot show the frame before.
        start, still = (
            f"{(frame + 0.25) / story.fps:.4f}" for frame in (step.start, step.rests_from(story.fps))
        )
        items.append(fill("step.html", start=start, still=still, caption=text(step.caption)))
    return "\n".join(items)


def _live_pictures(layouts: Layouts) -> str:
    """One for the visual, or for each part of a lesson that has something to turn."""
    story = layouts[""]
    numbers = {step.id: number for number, step in enumerate(story.steps)}
    spans = [[beat.id for beat in part.beats if beat.id in numbers] for part in story.parts or [story]]
    offers = [(ids, offer) for ids in spans if ids and (offer := _offer(story, ids[0]))]
    blocks, room = [], LIVE_ROOM
    for done, (ids, offer) in enumerate(offers):
        others = [_offer(one, ids[0]) for name, one in layouts.items() if name]
        if data := live_data(
            [offer, *filter(None, others)], story.look.typeface, room // (len(offers) - done)
        ):
            blocks.append(fill("live.html", first=numbers[ids[0]], last=numbers[ids[-1]], data=data))
            room -= len(data)
    return "\n".join(blocks)


def _offer(story: Story[Any], step: str) -> TryIt | None:
    part = story.part_with(step)
    screenplay = part.screenplay(part) if part.screenplay and not part.hides_answers else None
    offer = screenplay.try_it() if isinstance(screenplay, Screenplay) else None
    return offer if offer and any(len(slider.readings) > 1 for slider in offer.sliders) else None
