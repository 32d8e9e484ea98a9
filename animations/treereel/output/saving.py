"""Writing every file that is asked of a story, drawing it once. Libraries are imported only when needed."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Any

from treereel.errors import InputError
from treereel.graphics.marks import Sheet
from treereel.output.companions import staged_outputs
from treereel.output.cores import meanwhile
from treereel.output.filming import Progress, write_films
from treereel.output.formats import Output, plan
from treereel.output.limits import VIDEOS, check_frame, check_length
from treereel.output.screens import page_layouts
from treereel.output.texts import captions_vtt, facts_json
from treereel.story.story import DEFAULT_SIZE, Story
from treereel.story.visual import Animation, Visual

STILLS = ("png", "svg", "pdf")


def save(
    story: Story[Any], paths: Sequence[Path], step: int | str | None = None, progress: Progress | None = None
) -> list[Path]:
    """Returns the paths written, which include those beside a page."""
    outputs = plan(story.kind, paths)
    number = None if step is None else story.step_number(step)
    _check(story, outputs, number)
    with staged_outputs(outputs, story.inputs) as drafts:
        layouts = page_layouts(story) if any(output.for_page for output in outputs) else {}
        filmed = list(dict.fromkeys(_layout_of(output) for output in outputs if output.format in VIDEOS))
        for layout, shown in [(None, story), *layouts.items()]:
            files = [(o.format, drafts[o.path]) for o in outputs if _layout_of(o) == layout]
            stills = [file for file in files if file[0] in STILLS]
            if layout in filmed and story.steps:
                share = progress and partial(_report, progress, filmed.index(layout), len(filmed))
                with meanwhile(partial(_draw_stills, shown, stills, number)) if stills else nullcontext():
                    write_films(shown, [file for file in files if file[0] in VIDEOS], share)
            else:
                _draw_stills(shown, stills, number)
                _draw_slide(shown, [path for format, path in files if format == "pptx"])
        for output in outputs:
            if output.format not in VIDEOS + STILLS:
                drafts[output.path].write_bytes(_text(story, layouts, output).encode())
    return [output.path for output in outputs]


def check_early(visual: Visual, paths: Sequence[Path]) -> None:
    """Refuses what can be refused before a large table is read."""
    outputs = plan(visual.kind, paths)
    if isinstance(visual, Animation):
        check_frame(outputs, visual.size or DEFAULT_SIZE, visual.fps)
        visual.narrator()


def _check(story: Story[Any], outputs: Sequence[Output], step: int | None) -> None:
    if story.steps:
        check_frame(outputs, story.look.size, story.fps)
        check_length(outputs, story.look.size, story.fps, story.steps[-1].end)
    if step and not any(output.format in STILLS for output in outputs):
        raise InputError(f"--step picks the step that a still shows. Add one, such as -o step-{step}.png.")


def _layout_of(output: Output) -> str | None:
    return output.layout if output.for_page else None


def _report(progress: Progress, films_done: int, films: int, done: int, total: int) -> None:
    progress(films_done * total + done, films * total)


def _text(story: Story[Any], layouts: dict[str, Story[Any]], output: Output) -> str:
    if output.format == "html" and story.kind == "activity":
        from treereel.output.build_a_tree_page import activity_page

        return activity_page(story)
    if output.format == "html":
        from treereel.output.page import page_html

        return page_html(layouts, output.path.stem)
    return facts_json(story) if output.format == "json" else captions_vtt(story)


def _draw_stills(story: Story[Any], files: list[tuple[str, Path]], step: int | None) -> None:
    poster = cache(lambda: story.sheets([step or story.poster]))
    for format, path in files:
        sheets = _pages(story) if format == "pdf" and story.steps and not step else poster()
        path.write_bytes(_png(story, sheets[0]) if format == "png" else _vector(story, format, sheets))


def _draw_slide(figure: Story[Any], paths: list[Path]) -> None:
    for path in paths:
        from treereel.output.slides import figure_slide, write_deck

        write_deck(path, figure, [figure_slide(figure, _png(figure, *figure.sheets()))])


def _pages(story: Story[Any]) -> list[Sheet]:
    from treereel.output.handout import handout

    return handout(story) if story.parts else story.sheets()


def _png(story: Story[Any], sheet: Sheet) -> bytes:
    """An animation's still is painted as its video is, so that a poster equals the frame."""
    from treereel.output.png import png_bytes

    if story.steps:
        from treereel.backends import cairo

        return png_bytes(cairo.to_pixels(story.look, sheet))
    from treereel.backends.matplotlib import painter

    return png_bytes(painter.to_pixels(story, sheet))


def _vector(story: Story[Any], format: str, sheets: list[Sheet]) -> bytes:
    if format == "pdf" and (story.pages or story.parts):
        from treereel.backends import pdf

        return pdf.to_pdf(story, sheets)
    from treereel.backends.matplotlib.painter import to_pdf, to_svg

    return to_svg(story, sheets[0]) if format == "svg" else to_pdf(story, sheets)
