"""Live pictures: what a page holds, and what a browser makes of it."""

import base64
import io
import json
import re
import zlib

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browsers import PHONE, course_page, flick, framed, opened, pixels
from pages import LABEL
from pictures import faults, story_of, texts
from treereel.backends.cairo import to_pixels
from treereel.backends.web.live import live_data
from treereel.graphics.marks import Sheet, within
from treereel.lesson.lesson import Lesson
from treereel.output.page import page_html
from treereel.output.screens import page_layouts
from treereel.story.narration import with_speech
from treereel.story.timeline import Settings
from treereel.voice.speech import Speech

TURNED = (
    *("threshold-sweep", "entropy-urn", "partition-growth", "prediction-path"),
    *("overfitting", "depth-search", "pruning", "staircase"),
    *("forest-vote", "forest-smoothing", "boosting"),
)


def offer_of(story):
    return story.screenplay(story).try_it()


def live(offer, positions, revealed=False):
    """The picture and the sentence at these positions of the sliders."""
    settings = Settings(offer.settings | (dict(offer.reveal.turns) if revealed else {}))
    for slider, at in zip(offer.sliders, positions, strict=True):
        settings.update({dial: values[at] for dial, values in slider.turns.items()})
    if offer.lookup:
        fork = offer.lookup.fork
        while not isinstance(fork, int):
            fork = fork.branches[fork.picks[positions[offer.sliders.index(fork.slider)]]]
        settings[offer.lookup.dial] = offer.lookup.values[fork]
    marks = [mark for layer in offer.layers for mark in layer.marks(settings)]
    return Sheet(offer.canvas, (0, 0), marks), offer.sentence(*(settings[dial] for dial in offer.told_from))


def unpacked(data):
    return json.loads(zlib.decompress(base64.b64decode(data)))


def table(rows):
    random = np.random.default_rng(3)
    x, z, kind = random.lognormal(size=rows), random.normal(size=rows), random.choice(list("pqr"), rows)
    x[::9] = np.nan
    return {
        "x": x,
        "z": z,
        "kind": kind,
        "y": np.nan_to_num(x) + z + (kind == "q") + random.normal(size=rows),
    }


@pytest.mark.parametrize(("name", "lang"), list(zip(TURNED, ("en", "ja", "uk") * 3, strict=False)))
def test_a_live_picture_is_small_and_legible_on_a_phone(name, lang):
    layouts = page_layouts(story_of(name, lang=lang))
    (data,) = re.findall('data-packed="(.*?)"', page_html(layouts, "page"))
    assert len(data) < 300_000
    assert len(unpacked(data)["pictures"]) == 3
    offer = offer_of(layouts["upright"])
    ends = [live(offer, [at % len(slider.readings) for slider in offer.sliders]) for at in (0, -1)]
    assert ends[0][1] != ends[1][1]
    assert not [fault for sheet, _ in ends for fault in faults(sheet, layouts[""].look.theme.background)]


def test_each_cut_has_its_own_gain_and_the_peak_is_hidden_until_asked_for():
    x, y = np.arange(1.0, 20) * 2, np.array(list("aaabaaaaabbbabbbbba"))
    offer = offer_of(story_of("threshold-sweep", data={"x": x, "y": y}, target="y", criterion="gini"))

    def gini(part):
        return 2 * (part == "a").mean() * (part == "b").mean() * len(part) / len(y)

    gains = [gini(y) - gini(y[:at]) - gini(y[at:]) for at in range(1, len(y))]
    for at, gain in enumerate(gains):
        sheet, sentence = live(offer, [at])
        assert sentence.replace("\u00a0", " ") == f"“x ≤ {x[at] + 1:g}?” gains {gain:.3f}."
        assert any(text.endswith(f" {gain:.3f}") for text in texts(sheet))
        assert not within(sheet.marks, "gain-curve") + within(sheet.marks, "star")
    sheet, sentence = live(offer, [0], revealed=True)
    assert within(sheet.marks, "gain-curve") and within(sheet.marks, "star")
    assert sentence.endswith(f"gains {max(gains):.3f}.")
    assert offer.sliders[0].start != np.argmax(gains)


@pytest.mark.parametrize("depth", [3, "none"])
def test_a_moved_row_reaches_the_engines_leaf_and_gives_no_row_away(depth):
    columns = table(400)
    story = story_of("prediction-path", data=columns, target="y", max_depth=depth)
    offer, tree, random = offer_of(story), story.content.tree, np.random.default_rng(0)
    special = {"p": 0, "q": 1, "r": 2, story.words.say("blank"): np.nan}
    values = [
        [special[text] if text in special else float(text.replace("−", "-")) for text in slider.readings]
        for slider in offer.sliders
    ]
    assert np.isin(np.concatenate(values), [columns["x"], columns["z"]]).sum() <= 2  # the new row's own
    for _ in range(15):
        positions, row = [random.integers(len(one)) for one in values], story.content.row.copy()
        for slider, own, at in zip(offer.sliders, values, positions, strict=True):
            row[list(columns).index(slider.name)] = own[at]
        assert live(offer, positions)[1].endswith(f" {story.words.outcome(tree.path(row)[-1].value)}.")


def test_a_large_table_gets_as_many_cuts_as_fit_with_the_best_among_them():
    story = story_of("threshold-sweep", data=table(3000), target="y", feature="z")
    data = live_data([offer_of(story)], story.look.typeface, 100_000)
    readings, scan = unpacked(data)["sliders"][0]["readings"], story.content.scan
    assert len(data) <= 100_000
    assert 5 < len(readings) < 118
    assert story.words.question(scan.question(scan.best)) in readings


def test_a_quiz_has_no_live_picture():
    assert "data-packed=" not in page_html(page_layouts(story_of("entropy-urn", hide_answers=True)), "page")


def test_the_browser_paints_the_videos_marks_and_follows_finger_mouse_and_keys(browser, site):
    story = page_layouts(site.stories["поріг #1"])["upright"]
    offer = offer_of(story)
    (slider,) = offer.sliders
    with opened(browser, site / "поріг #1.html", **PHONE) as page:
        page.locator(".treereel-try").tap()
        expect(said := page.locator("[aria-live]")).to_have_text(offer.hint)
        assert page.evaluate(LABEL) >= 10
        box = page.locator(".treereel-drawn").bounding_box()
        scale, grip = box["width"] / offer.canvas.width, slider.grips[0]

        def at(position):
            return {"x": box["x"] + grip.places[position] * scale, "y": box["y"] + grip.box.y * scale}

        flick(page, [at(position) for position in (3, 7, 11, 15, 20)])
        expect(said).to_have_text(live(offer, [20])[1])
        for pressed in ("true", "false"):
            page.locator(".treereel-reveal").tap()
            expect(page.locator(".treereel-reveal")).to_have_attribute("aria-pressed", pressed)
        page.mouse.click(**at(8))
        page.keyboard.press("ArrowRight")
        assert said.text_content() == live(offer, [9])[1]  # with no waiting
        expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", slider.readings[9])

        page.locator(".treereel-reveal").tap()
        address = page.locator(".treereel-drawn").evaluate("canvas => canvas.toDataURL()")
        painted = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
        ground = Image.new("RGBA", painted.size, story.look.theme.background)
        seen = pixels(np.asarray(Image.alpha_composite(ground, painted)), (60, 90))
        sheets = [live(offer, [cut], True)[0]._replace(pixels=painted.size) for cut in (9, 10)]
        off = [np.abs(seen - pixels(to_pixels(story.look, sheet), (60, 90))).mean() for sheet in sheets]
        assert off[0] < 1 < off[1]
        assert not [url for url in page.asked if url.endswith(".mp4")]


def test_a_finger_scrolls_the_course_over_a_cut_that_only_moves_sideways(browser, site):
    with opened(browser, course_page(site / "swept.html", framed("поріг%20%231.html")), **PHONE) as page:
        page.frames[1].locator(".treereel-try").tap()
        (grip := page.frames[1].locator(".treereel-grips > div").first).wait_for()
        box, before = grip.bounding_box(), page.evaluate("scrollY")
        flick(page, [{"x": box["x"] + 50 + at, "y": box["y"] + 20 + 30 * at} for at in range(5)])
        page.wait_for_function(f"scrollY < {before - 50}")


def test_a_lesson_has_chapters_and_each_parts_own_live_picture(browser, site):
    lesson = Lesson(part=["entropy-urn", "tree-diagram"], size="480x270", fps=4, speed=20).story()
    assert lesson.steps[-1].end < site.cuts.steps[-1].end  # so that video can stand in for its own
    (site / "lesson.html").write_text(page_html({"": lesson}, "cuts"), "utf-8")
    with opened(browser, site / "lesson.html") as page:
        titles = [chapter.title for chapter in lesson.chapters]
        assert page.locator(".treereel-chapter").all_text_contents() == titles
        segments = page.locator(".treereel-timeline span")
        expect(segments).to_have_count(2)
        segments.last.click()
        expect(page.locator(".treereel-count")).to_contain_text(titles[1])
        expect(page.locator(".treereel-try")).to_be_hidden()
        page.keyboard.press("ArrowLeft")
        page.get_by_role("button", name="Try it").click()
        expect(page.locator("[aria-live]")).to_contain_text("Change the mix")


def test_a_narrated_step_is_heard_to_its_end(browser, site):
    speech = Speech("words", bytes(2 * 48_000), "")  # a second, which outlasts the step's motion
    story = with_speech(site.cuts, [speech] * len(site.cuts.steps))
    (site / "spoken.html").write_text(page_html({"": story}, "cuts"), "utf-8")
    with opened(browser, site / "spoken.html", reduced_motion="reduce") as page:
        video = page.locator("video")
        page.get_by_role("button", name="Next step").click()
        page.wait_for_function("(v => v.paused && v.played.length)(document.querySelector('video'))")
        assert video.evaluate("v => !v.muted && v.played.start(0) < 0.2 && v.currentTime >= 1.2")
        page.get_by_role("button", name="Mute").click()
        assert video.evaluate("v => v.muted")
