"""What differs most between engines, in Firefox and WebKit: video, layout, the canvas and real input."""

import io

import pytest
from PIL import Image

import other_browsers
from browsers import served
from other_browsers import eventually
from pages import LABEL, MISFITS

SENTENCE = "document.querySelector('[aria-live]').textContent"


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_stepping_and_trying_on_a_desk_and_at_a_phones_size(engine, site, tmp_path):
    last = len(site.sentences) - 1
    # Neither lets its window be as narrow as a phone.
    frame = "<iframe src=cuts.html style='width: 375px; height: 667px; border: 0'></iframe>"
    (site / "phone.html").write_text(f"<!doctype html><body style='margin: 0'>{frame}", "utf-8")
    with getattr(other_browsers, engine)(tmp_path) as driver, served(site.folder) as server:

        def check(layout, scope):
            def run(expression):
                return driver.run(f"{scope}.eval({expression!r})")

            def box(selector):
                element = f"document.querySelector('{selector}')"
                return run(f"(b => [b.left, b.top, b.right, b.bottom])({element}.getBoundingClientRect())")

            def click(selector):
                left, top, right, bottom = box(selector)
                driver.drag(((left + right) / 2, (top + bottom) / 2))

            def picture():
                cropped = io.BytesIO()
                Image.open(io.BytesIO(driver.screenshot())).crop(box(".treereel-sheet")).save(cropped, "png")
                return cropped.getvalue()

            def shows(index):
                eventually(lambda: run(site.resting(index)), f"step {index}")
                eventually(lambda: site.step_in(picture(), layout) == index, f"the picture of step {index}")

            click(".treereel-next")
            if layout:
                eventually(lambda: run("document.body.innerText.includes('could not be loaded')"), "an error")
                server.share = 1
                click(".treereel-play")
            shows(0)
            driver.press("End")
            shows(last)
            assert run(LABEL) >= 10
            assert run(MISFITS) == []

            (tmp_path / f"{layout or 'own'}.png").write_bytes(driver.screenshot())  # for a person to look at
            click(".treereel-try")
            eventually(lambda: run(SENTENCE).startswith("Drag A"), "the live picture")
            left, top, right, bottom = box(".treereel-grips div")
            driver.drag((left + 9, top + 9), (right - 9, bottom - 9))
            eventually(lambda: "75? No" in run(SENTENCE) and "Expensive" in run(SENTENCE), "a drag")
            assert site.step_in(picture(), layout) >= last - 1
            assert run(MISFITS) == []

        driver.resize(1100, 900)
        driver.go((site / "cuts.html").as_uri())
        check("", "window")
        server.share = 0
        driver.go(server.root + "phone.html")
        check("upright", "frames[0]")
