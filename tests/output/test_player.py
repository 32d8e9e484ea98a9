"""The pages, in a real browser."""

import io
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from awkward import HOSTILE
from pictures import story_of
from treereel.output.saving import save

GREEN = (0x2E, 0x9E, 0x5B)
SIZE = {"size": "640x360", "fps": 10}
TITLE = " ".join(HOSTILE) + " <img src=x onerror=alert(1)>"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("google-chrome", "chromium")))
    program = next((path for path in found if not path.startswith("/snap")), None)
    if program is None:
        pytest.skip("neither Chrome nor Chromium is installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "green.toml").write_text('background = "#2E9E5B"')
    stories = {
        "cuts": story_of("partition-growth", theme=folder / "green.toml", **SIZE),
        "сходи #1": story_of("staircase", lang="uk", depths="0-2", title=TITLE, **SIZE),
        "tree": story_of("tree-diagram", title=TITLE, size="640x360"),
    }
    for stem, story in stories.items():
        save(story, [folder / f"{stem}.html"])
    return folder, stories


@contextmanager
def served(folder):
    """Python's own server, which answers no range requests."""

    class Silent(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Silent, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def opened(browser, address, **settings):
    """Also checks that the page fetches nothing from elsewhere, and that no script fails."""
    with browser.new_context(**{"viewport": {"width": 656, "height": 900}, **settings}) as context:
        page, asked, errors = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog))
        page.goto(address)
        yield page
    home = "file:" if address.startswith("file:") else "/".join(address.split("/")[:3])
    assert [url for url in asked if not url.startswith((home, "blob:", "data:"))] == []
    assert errors == []


def pasted(path):
    return re.search("<!-- treereel:start -->.*<!-- treereel:end -->", path.read_text("utf-8"), re.S)[0]


def settled(video, story, number):
    """Wait until the video rests in the hold of a step, counted from 1."""
    step = story.steps[number - 1]
    video.page.wait_for_function(
        "([v, from, to]) => v.paused && !v.seeking && v.readyState > 1"
        " && from <= v.currentTime && v.currentTime < to",
        arg=[video.element_handle(), step.still_from / story.fps, step.end / story.fps],
    )


def pixels(png):
    return np.asarray(
        Image.open(io.BytesIO(png)).convert("RGB").resize((320, 180), Image.Resampling.BOX), float
    )


@pytest.mark.parametrize("place", ["file", "server"])
def test_stepping_lands_on_the_right_picture_and_sentence(browser, site, place, tmp_path):
    folder, story = site[0], site[1]["cuts"]
    stills = []
    for number in range(1, 4):
        bare = story_of("partition-growth", theme=folder / "green.toml", no_captions=True, **SIZE)
        stills.append(pixels(save(bare, [tmp_path / "still.png"], number)[0].read_bytes()))
    with (
        served(folder) as root,
        opened(browser, (root if place == "server" else folder.as_uri() + "/") + "cuts.html") as page,
    ):
        video = page.locator("video")
        assert video.evaluate("v => v.paused && v.currentTime === 0")
        for button, number in (("Next step", 1), ("Next step", 2), ("Next step", 3), ("Previous step", 2)):
            page.get_by_role("button", name=button).click()
            settled(video, story, number)
            expect(page.locator("[aria-live]")).to_have_text(story.steps[number - 1].caption)
            page.wait_for_timeout(150)
            shown = pixels(video.screenshot())
            assert np.argmin([np.abs(shown - still).mean() for still in stills]) == number - 1
        assert np.abs(shown[170:176, 150:170] - GREEN).max() <= 2
        assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") == f"rgb{GREEN}"


def test_it_plays_pauses_and_answers_the_keyboard(browser, site):
    folder, story = site[0], site[1]["cuts"]
    with opened(browser, (folder / "cuts.html").as_uri()) as page:
        video = page.locator("video")
        page.get_by_role("button", name="Play").focus()
        page.keyboard.press("Enter")
        page.wait_for_function("document.querySelector('video').currentTime > 0.4")
        page.keyboard.press("Space")
        page.wait_for_function("document.querySelector('video').paused")
        for key, number in (("End", len(story.steps)), ("ArrowLeft", len(story.steps) - 1), ("Home", 1)):
            page.keyboard.press(key)
            settled(video, story, number)
        page.locator("summary").click()
        page.locator("li button").nth(3).click()
        settled(video, story, 4)


def test_several_share_a_narrow_page_and_leave_its_styles_alone(browser, site):
    folder, stories = site
    blocks = [pasted(folder / f"{stem}.html") for stem in ("cuts", "сходи #1", "cuts", "tree")]
    own = "<button id=own>own</button><ol><li id=item>item</ol>"
    (folder / "bare.html").write_text(own)
    (folder / "lesson.html").write_text(f"<!doctype html><meta charset=utf-8>{own}{''.join(blocks)}", "utf-8")
    styles = "[own, item].map(e => getComputedStyle(e)).map(s => [s.color, s.background, s.padding, s.font])"
    with opened(browser, (folder / "bare.html").as_uri()) as page:
        before = page.evaluate(styles)
    with opened(browser, (folder / "lesson.html").as_uri(), viewport={"width": 340, "height": 700}) as page:
        assert page.evaluate(styles) == before
        page.locator(".treereel-next").nth(1).click()
        settled(page.locator("video").nth(1), stories["сходи #1"], 1)
        assert page.evaluate("[...document.querySelectorAll('video')].map(v => v.currentTime > 0)") == [
            False,
            True,
            False,
        ]
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        assert page.locator(".treereel").nth(1).get_attribute("lang") == "uk"
        assert page.locator(".treereel-player").nth(1).get_attribute("aria-label") == TITLE
        assert page.locator("img").evaluate_all("all => all.map(img => img.naturalWidth)") == [250]


def test_without_scripts_it_is_a_video_with_controls_and_captions(browser, site):
    with opened(browser, (site[0] / "cuts.html").as_uri(), java_script_enabled=False) as page:
        assert page.locator("video[controls][poster='cuts.png'] track[default][src='cuts.vtt']").count() == 1
        expect(page.locator(".treereel-play")).to_be_hidden()
        assert page.locator("video").evaluate("v => v.paused && !v.autoplay")


def test_no_file_holds_a_local_path(site):
    assert not any(str(site[0]).encode() in path.read_bytes() for path in site[0].iterdir())


def test_the_manuals_mkdocs_recipe_gives_a_working_site(browser, site, tmp_path):
    folder, story = site[0], site[1]["cuts"]
    manual = (Path(__file__).parents[2] / "docs/embedding.md").read_text("utf-8")
    (tmp_path / "docs/figures").mkdir(parents=True)
    for path in folder.glob("cuts.*"):
        shutil.copy(path, tmp_path / "docs/figures")
    for name, text in re.findall(r'```\w+ title="(mkdocs.yml|docs/lesson.md)"\n(.*?)```', manual, re.S):
        (tmp_path / name).write_text(text, "utf-8")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], cwd=tmp_path, check=True)
    with (
        served(tmp_path / "site") as root,
        opened(browser, root + "lesson/", viewport={"width": 1200, "height": 900}) as page,
    ):
        player = page.frames[1]
        player.get_by_role("button", name="Next step").click()
        expect(player.locator("[aria-live]")).to_have_text(story.steps[0].caption)
        player.wait_for_function("document.querySelector('video').currentTime > 0.5")
