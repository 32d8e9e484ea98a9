"""Real input, layout and the canvas in Firefox and WebKit."""

import pytest

import other_browsers
import treereel
from browsers import served
from other_browsers import eventually
from printed import shows

ENTER = "\ue007"


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_dragged_cut_and_hints_grow_carts_tree_on_a_desk_and_at_a_phones_size(engine, tmp_path):
    activity = treereel.render("build-a-tree", dataset="flats", max_leaf_nodes=3)
    (page,) = activity.save(tmp_path / "site" / "page.html")
    # Neither lets its window be as narrow as a phone.
    frame = "<iframe src=page.html style='width: 375px; border: 0'></iframe>"
    page.with_name("phone.html").write_text(f"<!doctype html><body style='margin: 0'>{frame}", "utf-8")
    cart = activity.facts["cart"][-1]
    with getattr(other_browsers, engine)(tmp_path) as driver, served(page.parent) as server:

        def check(address, scope):
            def of(name, expression):
                return driver.run(f"{scope}.document.querySelector('.treereel-{name}')?.{expression}")

            driver.go(address)
            eventually(
                lambda: of("card", "offsetWidth") and driver.run(f"{scope}.innerHeight > 600"), "a tree"
            )
            plot, start = of("plot", "getBoundingClientRect().toJSON()"), of("question", "innerText")
            driver.drag((plot["left"] + 9, plot["top"] + 40), (plot["right"] - 40, plot["top"] + 60))
            dragged = eventually(lambda: {of("question", "innerText")} - {start}, "a drag")
            driver.press(ENTER)
            eventually(lambda: "2 leaves" in of("sentence", "innerText"), "a cut")
            assert {of("card b", "textContent")} == dragged
            for button in ("undo", "hint", "cut", "hint", "cut", "reveal"):
                of(button, "click()")
            scores = [cart[rows]["accuracy"] for rows in ("train", "test")]
            assert shows(of("scores tbody", "innerText"), *scores, *scores)
            assert of("page", "scrollWidth") <= driver.run(f"{scope}.innerWidth")

        driver.resize(1100, 900)
        check(page.as_uri(), "window")
        check(server.root + "phone.html", "frames[0]")
