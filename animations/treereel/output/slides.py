"""A PowerPoint deck: a slide for each step, or one for a figure."""

import io
import re
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import pptx
from lxml.etree import SubElement
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.parts.image import ImagePart

from treereel.story.story import Step, Story

SHORT_SIDE = 6_858_000  # 7.5 inches, in the format's units
TITLE_ONLY = 5  # the layout's place in python-pptx's template
# It starts the clip on arrival, and holds the last frame. The effect itself is over at once, so that one
# click always goes on.
TIMING = Path(__file__).parent.parent / "resources" / "slides" / "timing.xml"
SECTIONS, OF_2010 = (
    "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}",
    "http://schemas.microsoft.com/office/powerpoint/2010/main",
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LONGEST_PROPERTY = 255  # characters


class Slide(NamedTuple):
    title: str
    alt: str
    notes: str
    picture: bytes  # a PNG: the figure, or the frame on which the clip rests
    clip: bytes | None = None  # an mp4


def figure_slide(story: Story[Any], picture: bytes) -> Slide:
    return Slide(story.title or story.visual, story.alt, story.caption, picture)


def step_slide(story: Story[Any], step: Step, picture: bytes, clip: bytes) -> Slide:
    """Its number keeps the titles apart in an outline, and for a screen reader."""
    part = story.part_with(step.id)
    number = f" ({part.step_number(step.id)}/{len(part.steps)})" if part.steps[1:] else ""
    alt = " ".join(filter(None, dict.fromkeys([part.alt, step.caption])))
    return Slide(f"{part.title or part.visual}{number}", alt, step.caption, picture, clip)


def write_deck(path: Path, story: Story[Any], slides: Iterable[Slide]) -> None:
    deck: Any = pptx.Presentation()
    _resize(deck, story.look.size)
    media: dict[bytes, bytes] = {}  # by stand-ins, which spare python-pptx the squeezing of them
    for number, slide in enumerate(slides):
        if slide.clip:
            media[stand_in := b"clip %d" % number] = slide.clip
            slide = slide._replace(clip=stand_in)
        _add(deck, story, slide)
    _describe(deck, story)
    for number, part in enumerate(deck.part.package.iter_parts()):
        if isinstance(part, ImagePart):  # only now, as it reads a picture to place it
            media[stand_in := b"picture %d" % number] = part.blob
            part.blob = stand_in
    _list_notes_master(deck)
    _add_sections(deck, story)
    deck.save(packed := io.BytesIO())
    # The same again, with the media and without the time of day.
    with ZipFile(packed) as source, ZipFile(path, "w") as file:
        for name in source.namelist():
            entry, content = ZipInfo(name), source.read(name)
            entry.create_system = 0
            file.writestr(
                entry, media.get(content, content), ZIP_STORED if "/media/" in name else ZIP_DEFLATED
            )


def _resize(deck: Any, size: tuple[int, int]) -> None:
    """The layouts too, for the slides that the author adds."""
    width, height = (side * SHORT_SIDE // min(size) for side in size)
    for layout in (deck.slide_master, *deck.slide_layouts):
        for frame in layout.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            frame.x, frame.cx = (length * width // deck.slide_width for length in (frame.x, frame.cx))
            frame.y, frame.cy = (length * height // deck.slide_height for length in (frame.y, frame.cy))
    deck.slide_width, deck.slide_height = width, height
    del deck.element.sldSz.attrib["type"]


def _add(deck: Any, story: Story[Any], slide: Slide) -> None:
    """The picture has its title drawn in, and lies over the real one."""
    page, ground = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY]), story.look.theme.background
    page.background.fill.solid()
    page.background.fill.fore_color.rgb = _colour(ground)
    if slide.clip is None:
        shape = page.shapes.add_picture(io.BytesIO(slide.picture), 0, 0)
        _centre(shape, deck)
    else:
        whole = 0, 0, deck.slide_width, deck.slide_height
        shape = page.shapes.add_movie(io.BytesIO(slide.clip), *whole, io.BytesIO(slide.picture), "video/mp4")
        timing = TIMING.read_text("utf-8").format(shape=shape.shape_id)
        page.element.replace(page.element.find(qn("p:timing")), parse_xml(timing))
    about = shape.element.nvPicPr.cNvPr
    about.attrib.update({"name": _plain(slide.title), "descr": _plain(slide.alt)})
    del about[:]  # a click on a clip would otherwise go to the clip, which fills the slide
    title = page.shapes.title
    title.left, title.top, title.width, title.height = shape.left, shape.top, shape.width, shape.height
    for frame, text in ((title.text_frame, slide.title), (page.notes_slide.notes_text_frame, slide.notes)):
        frame.text = _plain(text)
        for run in _runs(frame):
            run.font._element.set("lang", story.words.language.code.replace("_", "-"))
    for run in _runs(title.text_frame):
        run.font.color.rgb = _colour(story.look.theme.text)


def _centre(picture: Any, deck: Any) -> None:
    """A figure may have grown to another shape than the slide's."""
    width, height = picture.image.size
    scale = min(deck.slide_width / width, deck.slide_height / height)
    picture.width, picture.height = round(width * scale), round(height * scale)
    picture.left = (deck.slide_width - picture.width) // 2
    picture.top = (deck.slide_height - picture.height) // 2


def _describe(deck: Any, story: Story[Any]) -> None:
    """In place of what the template says of itself."""
    about = deck.core_properties
    del about._element[:]
    about.title, about.language = _plain(story.title)[:LONGEST_PROPERTY], story.words.language.code
    about.comments = _plain(story.voice_credit)[:LONGEST_PROPERTY]
    unwanted = (
        RELATIONSHIP_TYPE.THUMBNAIL,
        RELATIONSHIP_TYPE.EXTENDED_PROPERTIES,
        RELATIONSHIP_TYPE.PRINTER_SETTINGS,
    )
    for links in (deck.part.package._rels, deck.part.rels):
        for key in [key for key, link in links.items() if link.reltype in unwanted]:
            links.pop(key)


def _list_notes_master(deck: Any) -> None:
    """python-pptx makes one, but does not name it where PowerPoint does."""
    listed = SubElement(deck.element, qn("p:notesMasterIdLst"))
    link = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    SubElement(listed, qn("p:notesMasterId"), {qn("r:id"): link})
    deck.element.sldMasterIdLst.addnext(listed)


def _add_sections(deck: Any, story: Story[Any]) -> None:
    """One for each chapter of a lesson."""
    if not story.chapters:
        return
    ids = {step.id: slide.slide_id for step, slide in zip(story.steps, deck.slides, strict=True)}
    if (extensions := deck.element.find(qn("p:extLst"))) is None:
        extensions = SubElement(deck.element, qn("p:extLst"))
    extension = SubElement(extensions, qn("p:ext"), uri=SECTIONS)
    sections = SubElement(extension, f"{{{OF_2010}}}sectionLst", nsmap={"p14": OF_2010})
    for number, chapter in enumerate(story.chapters, 1):
        name, id = _plain(chapter.title), f"{{{uuid.UUID(int=number, version=4)}}}".upper()
        section = SubElement(sections, f"{{{OF_2010}}}section", name=name, id=id)
        members = SubElement(section, f"{{{OF_2010}}}sldIdLst")
        for step in chapter.steps:
            SubElement(members, f"{{{OF_2010}}}sldId", id=str(ids[step.id]))


def _runs(frame: Any) -> Iterator[Any]:
    return (run for paragraph in frame.paragraphs for run in paragraph.runs)


def _colour(colour: str) -> Any:
    return RGBColor.from_string(colour[1:])  # type: ignore[no-untyped-call]


def _plain(text: str) -> str:
    return NOT_IN_XML.sub(" ", str(text))
