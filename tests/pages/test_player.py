"""The step player, in Chromium."""

import re
import shutil
import subprocess
import sys
from html import escape

import numpy as np
import pytest
from playwright.sync_api import expect

import treereel
from browsers import MANUAL, PHONE, SIDEWAYS, course_page, framed, opened, pasted, pixels, served
from pages import GREEN, LABEL, MISFITS, SMALL, TITLE

IPHONE = "delete Element.prototype.requestFullscreen"
EARLIER_FRAME = "width: 100%; aspect-ratio: 6 / 5; min-height: 500px; border: 0"


def shows(page, site, index, layout=""):
    """The sentence and the picture are both those of a step."""
    page.wait_for_function(site.resting(index))
    assert site.step_in(page.locator(".treereel-sheet").screenshot(), layout) == index


def fetched(page, ending):
    return {url.rsplit("/", 1)[1] for url in page.asked if url.endswith(ending)}


def test_keys_work_at_once_and_land_on_the_right_picture(browser, site):
    last = len(site.sentences) - 1
    with opened(browser, site / "cuts.html") as page:
        assert not fetched(page, ".mp4")
        for key, index in (("End", last), ("ArrowLeft", last - 1), ("Home", 0), ("ArrowRight", 1)):
            page.keyboard.press(key)
            if key == "ArrowRight":
                expect(page.locator(".treereel-play")).to_have_text("Pause")
            shows(page, site, index)
        expect(page.locator(".treereel-play")).to_have_text("Play")
        assert np.abs(pixels(page.locator("video").screenshot())[170:176, 150:170] - GREEN).max() <= 3
        assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") == f"rgb{GREEN}"

        page.get_by_role("button", name="Full screen").click()
        page.wait_for_function("document.querySelector('.treereel-enlarged:fullscreen')")
        for paused in ("false", "true"):
            page.keyboard.press("Space")
            page.wait_for_function(f"document.querySelector('video').paused === {paused}")
        assert page.evaluate("document.fullscreenElement !== null")


def test_a_phone_gets_legible_labels_and_fetches_only_what_it_shows(browser, site):
    with opened(browser, site / "cuts.html", before=IPHONE, **PHONE) as page:
        page.locator("summary").tap()
        page.locator("li button").nth(3).tap()
        shows(page, site, 3, "upright")
        assert page.evaluate(LABEL) >= 10
        assert fetched(page, ".mp4") == {"cuts.upright.mp4"}
        page.get_by_role("button", name="Full screen").tap()
        page.set_viewport_size(SIDEWAYS["viewport"])
        page.wait_for_function("document.querySelector('video').src.endsWith('sideways.mp4')")
        shows(page, site, 3, "sideways")
        assert page.evaluate(LABEL) >= 10
        assert page.evaluate(MISFITS) == []


@pytest.mark.parametrize("stem", ["поріг%20%231", "tree"])
def test_it_fits_any_frame(browser, site, stem):
    lesson = course_page(site / "frames.html", framed(f"{stem}.html"))
    with opened(browser, lesson) as page:
        inside, frame = page.frames[1], page.locator("iframe")
        frame.scroll_into_view_if_needed()

        def check(width, style=None):
            page.set_viewport_size({"width": width, "height": 800})
            if style:
                frame.evaluate("(frame, style) => frame.style = style", style)
            frame.scroll_into_view_if_needed()
            inside.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert inside.evaluate(MISFITS) == [], (width, style)

        for width in (375, 540, 700, 1100):
            check(width)
            assert width > 375 or inside.evaluate(LABEL) >= 10
        check(600, EARLIER_FRAME)
        for trying in (False, True)[: 1 + (stem != "tree")]:
            if trying:
                inside.locator(".treereel-try").click()
                inside.get_by_role("slider").wait_for()
            for width, height in ((320, 480), (320, 240), (560, 315), (640, 700), (900, 500)):
                check(1100, f"width: {width}px; height: {height}px; border: 0")


@pytest.mark.parametrize("embed", ["framed", "pasted"])
def test_the_list_opens_in_sight_and_a_jump_shows_its_picture(browser, site, embed):
    block = framed("cuts.html") if embed == "framed" else pasted(site / "cuts.html")
    course_page(site / f"{embed}.html", block)
    with (
        served(site.folder) as server,
        opened(browser, f"{server.root}{embed}.html", IPHONE, **PHONE) as page,
    ):
        inside = page.frames[-1]
        inside.locator("figure").evaluate("figure => figure.scrollIntoView()")
        expect(inside.locator(".treereel-play")).to_be_in_viewport(ratio=0.99)
        inside.locator("summary").evaluate("summary => summary.scrollIntoView()")
        inside.locator("summary").tap()
        expect(inside.locator("ol")).to_be_in_viewport(ratio=0.99)
        inside.locator("li button").last.tap()
        expect(inside.locator(".treereel-sheet")).to_be_in_viewport(ratio=0.99)
        shows(inside, site, len(site.sentences) - 1, "upright")
        assert inside.evaluate(LABEL) >= 10

        before = inside.locator("figure").bounding_box()
        inside.get_by_role("button", name="Full screen").tap()
        leave = inside.get_by_role("button", name="Leave full screen")
        leave.wait_for()
        assert inside.locator("figure").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
        leave.tap()
        assert inside.locator("figure").bounding_box()["width"] == before["width"]


def test_a_long_sentence_leaves_a_framed_players_buttons_on_the_screen(browser, site):
    long = "The tree asks one more question. " * 4 + "Then it stops."
    (site / "long.html").write_text(
        (site / "cuts.html").read_text("utf-8").replace(escape(site.sentences[0]), long), "utf-8"
    )
    with opened(browser, course_page(site / "longer.html", framed("long.html")), **PHONE) as page:
        page.locator("iframe").evaluate("frame => frame.scrollIntoView()")
        inside = page.frames[1]
        assert long in inside.locator("ol").text_content()
        expect(inside.locator(".treereel-play")).to_be_in_viewport(ratio=0.99)
        assert inside.evaluate(LABEL) >= 10


def test_a_framed_figure_enlarges_whole_and_closes(browser, site):
    with opened(browser, course_page(site / "figure.html", framed("tree.html")), **PHONE) as page:
        inside = page.frames[1]
        page.locator("iframe").scroll_into_view_if_needed()
        inside.locator("img").tap()
        inside.wait_for_function("document.querySelector('.treereel-enlarged')")
        assert inside.url.endswith("tree.html")
        assert inside.evaluate(MISFITS) == []
        assert fetched(page, ".png") == {"tree.upright.png"}
        inside.locator(".treereel-zoom").tap()
        assert inside.evaluate(LABEL) == pytest.approx(14, abs=0.1)
        inside.locator(".treereel-enlarge").tap()
        inside.wait_for_function("!document.querySelector('.treereel-enlarged, .treereel-zoomed')")


@pytest.mark.parametrize(
    "fault",
    [
        {"share": 0},
        {"share": 0.5},
        {"share": 0.8, "ranges": True},
        {"share": 0.8, "ranges": True, "admits_it": True},
    ],
    ids=["refused", "broken", "broken with ranges", "cut short"],
)
def test_a_failed_download_says_so_under_the_right_picture_and_play_tries_again(browser, site, fault):
    with served(site.folder, **fault) as server, opened(browser, server.root + "cuts.html") as page:
        page.locator("video").evaluate("video => video.defaultPlaybackRate = 8")
        page.keyboard.press("Space")
        notice = page.get_by_role("status")
        expect(notice).to_contain_text("could not be loaded")
        expect(page.locator(".treereel-play")).to_have_text("Play")
        said = page.locator("[aria-live]").text_content()
        if fault.get("ranges"):
            page.add_style_tag(content=".treereel-notice { visibility: hidden }")
            index = site.sentences.index(said)
            # It may have stopped early in a step's motion, which still looks like the step before.
            assert index - site.step_in(page.locator(".treereel-sheet").screenshot()) in (0, 1)
            assert index < len(site.sentences) - 1
        else:
            assert said.startswith("Press Play")
        server.share = 1
        page.locator("video").evaluate("video => video.defaultPlaybackRate = 1")
        page.get_by_role("button", name="Play").click()
        page.wait_for_function("!document.querySelector('video').paused")
        page.keyboard.press("End")
        shows(page, site, len(site.sentences) - 1)
        expect(page.locator(".treereel-notice")).to_be_empty()


def test_a_slow_download_shows_a_sign_and_a_dead_one_fails(browser, site):
    with served(site.folder, ranges=True) as server, opened(browser, server.root + "cuts.html") as page:
        server.flowing.clear()
        page.clock.install()
        page.keyboard.press("End")
        expect(page.get_by_role("status")).to_have_text("Loading…")
        expect(page.locator("[aria-live]")).to_contain_text("Press Play")
        page.clock.fast_forward(30_000)
        expect(page.get_by_role("status")).to_contain_text("could not be loaded")
        server.flowing.set()
        page.keyboard.press("End")
        shows(page, site, len(site.sentences) - 1)
        expect(page.locator(".treereel-notice")).to_be_empty()


def test_a_site_with_only_the_authors_own_files_still_plays_on_a_phone(browser, site, tmp_path):
    for ending in ("html", "mp4", "png", "vtt"):
        shutil.copy(site / f"cuts.{ending}", tmp_path)
    with opened(browser, tmp_path / "cuts.html", **PHONE) as page:
        page.keyboard.press("Home")
        shows(page, site, 0)


def test_several_share_a_page_keep_text_as_text_and_leave_its_styles_alone(browser, site):
    blocks = [pasted(site / f"{stem}.html") for stem in ("cuts", "поріг #1", "cuts", "tree")]
    assert not re.search(r"\n\s*\n|\{[{%#]", "".join(blocks)), "a site generator would misread it"
    own = "<button id=own>own</button><ol><li id=item>item</ol>"
    styles = "[own, item].map(e => getComputedStyle(e)).map(s => [s.color, s.background, s.padding, s.font])"
    with opened(
        browser, course_page(site / "bare.html", own), viewport={"width": 340, "height": 700}
    ) as page:
        before = page.evaluate(styles)
        page.goto(course_page(site / "several.html", own + "".join(blocks)).as_uri())
        assert page.evaluate(styles) == before
        second = page.locator(".treereel-player").nth(1)
        second.locator(".treereel-next").click()
        expect(second.locator("[aria-live]")).to_have_text(site.stories["поріг #1"].steps[0].caption)
        moved = page.evaluate("[...document.querySelectorAll('video')].map(v => v.currentTime > 0)")
        assert moved == [False, True, False]
        second.locator(".treereel-try").click()
        second.get_by_role("slider").press("ArrowRight")
        expect(second.locator("[aria-live]")).to_contain_text("<b>{{x")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        assert page.locator(".treereel").evaluate_all("all => all.map(one => one.lang)") == [
            "en",
            "uk",
            "en",
            "ja",
        ]
        assert second.get_attribute("aria-label") == TITLE
        assert page.locator("img, b").count() == 1


def test_without_scripts_it_is_a_video_with_controls_and_captions(browser, site):
    with opened(browser, site / "cuts.html", java_script_enabled=False) as page:
        assert page.locator("video[controls][poster='cuts.png'] track[default][src='cuts.vtt']").count() == 1
        expect(page.locator(".treereel-controls button:visible")).to_have_count(0)
        assert page.locator("video").evaluate("v => v.paused && !v.autoplay && v.offsetHeight > 400")


def test_no_file_holds_a_local_path(site):
    assert not any(str(site.folder).encode() in path.read_bytes() for path in site.folder.iterdir())


def test_a_notebook_shows_the_same_player_with_its_files_inside(browser, tmp_path):
    picture = treereel.render("entropy-urn", speed=20, **SMALL)
    with opened(browser, course_page(tmp_path / "notebook.html", "<div id=cell></div>")) as page:
        add = "html => cell.append(document.createRange().createContextualFragment(html))"
        page.evaluate(add, picture._repr_mimebundle_()["text/html"])
        page.locator(".treereel-timeline span").last.click()
        expect(page.locator("[aria-live]")).to_have_text(picture.facts["steps"][-1]["caption"])
        page.get_by_role("button", name="Try it").click()
        page.get_by_role("slider").press("End")
        expect(page.locator("[aria-live]")).to_have_text("At 8:0, the entropy in bits is 0.0000.")
        assert [url for url in page.asked if url.startswith("file:")] == [page.url]


def test_the_manuals_mkdocs_recipe_gives_a_working_site(browser, site, tmp_path):
    (tmp_path / "docs/figures").mkdir(parents=True)
    for path in site.folder.glob("cuts.*"):
        shutil.copy(path, tmp_path / "docs/figures")
    for name, text in re.findall(r'```\w+ title="(mkdocs.yml|docs/lesson.md)"\n(.*?)```', MANUAL, re.S):
        (tmp_path / name).write_text(text, "utf-8")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], cwd=tmp_path, check=True)
    with served(tmp_path / "site") as server, opened(browser, server.root + "lesson/", **PHONE) as page:
        player = page.frames[1]
        player.get_by_role("button", name="Next step").tap()
        shows(player, site, 0, "upright")
        assert player.evaluate(LABEL) >= 10
        assert player.evaluate(MISFITS) == []
