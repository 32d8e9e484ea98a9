"""The page in Chromium: its numbers against the engine's, and what a student's hands do."""

import re

import numpy as np
import pytest

from awkward import HOSTILE, TABLES, options_for
from browsers import PHONE, course_page, flick, framed, opened, pasted, served
from ordinary import TABLES as ORDINARY
from printed import shows, stands_for
from treereel.api import Picture
from treereel.build_a_tree import BuildATree
from treereel.cart import best_scan, fit, scan, score

# Playwright's own clicks wait for two frames each, which is too slow for hundreds of them.
HANDS = """
const all = (name) => [...document.querySelectorAll(`.treereel-${name}`)];
window.texts = (name) => all(name).map((one) => one.innerText);
window.press = (name, at = 0) => all(name)[at].click();
window.slide = (value) => Object.assign(all("row input")[0], { value }).dispatchEvent(new Event("input"));
window.reading = () => ({
  count: all("row input")[0].disabled ? 0 : Number(all("row input")[0].max) + 1,
  question: texts("question")[0], gain: texts("gain b")[0], sides: texts("branch"),
});
"""
# Labels that are too small, stick out of the figure or lie on one another.
HANDS += """window.faults = () => {
  const figure = document.querySelector("figure"), frame = figure.getBoundingClientRect(), faults = [];
  const shown = (query) => [...figure.querySelectorAll(query)].filter((one) => one.offsetWidth);
  for (const one of shown(":not(canvas)")) {
    const box = one.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(one).fontSize);
    if (one.innerText && size < 10) faults.push(`small: ${one.innerText}`);
    if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.push(`outside: ${one.innerText}`);
  }
  const labels = shown(`[class$="-ticks"] span, .treereel-card, .treereel-answer, .treereel-tools button,
    .treereel-head > *, .treereel-legend > *, .treereel-question`);
  labels.forEach((one, at) => labels.slice(at + 1).forEach((other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    const shared = (from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
    if (shared("left", "right") && shared("top", "bottom")) faults.push([one.innerText, other.innerText]);
  }));
  return document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["scrolls"] : faults;
};"""
TICKS = """(within) => [["x", "width"], ["y", "height"]].map(([axis, size]) =>
  [...document.querySelectorAll(`${within} .treereel-${axis}-ticks span`)].map((tick) => {
    const box = tick.getBoundingClientRect();
    return [Number(tick.innerText), box[axis] + box[size] / 2];
  }))"""
PIXELS = """([within, xs, ys]) => {
  const canvas = document.querySelector(`${within} .treereel-plot canvas`), pen = canvas.getContext("2d");
  const box = canvas.getBoundingClientRect(), k = canvas.width / box.width;
  return xs.map((x, at) => [...pen.getImageData((x - box.x) * k, (ys[at] - box.y) * k, 1, 1).data]);
}"""
SENTENCE, QUESTION, LEAVES = ".treereel-sentence[aria-live]", ".treereel-question", "button.treereel-card"


def passengers(*features, **options):
    return {"data": ORDINARY["passengers"], "target": "Survived", "feature": features, **options}


CASES = {
    "blanks-and-categories": passengers("Age", "Embarked", criterion="entropy"),
    "log-and-bands": passengers("Fare", "Pclass", ask="more-than"),
    "ordered": passengers("Embarked", "Sex", order={"Embarked": ["Q", "S", "C"]}),
    "blanks-numbers": options_for(BuildATree, "blanks-numbers"),
    "one-huge-feature": options_for(BuildATree, "extreme-large") | {"feature": "huge"},
    "twenty-classes": options_for(BuildATree, "twenty-classes"),
}


@pytest.fixture(scope="module")
def phone(browser, tmp_path_factory):
    (blank := tmp_path_factory.mktemp("phone") / "blank.html").touch()
    with opened(browser, blank, HANDS, **PHONE, reduced_motion="reduce") as page:
        yield page


def visit(page, folder, **options):
    story = BuildATree(**options).story()
    page.goto(Picture(story).save(folder / "page.html")[0].as_uri())
    page.wait_for_selector(LEAVES)
    return story


def do(page, *actions):
    """What the page reads after each. Done together, they cost one painting."""
    return page.evaluate("[" + ", ".join(f"({action}, reading())" for action in actions) + "]")


def as_shown(samples, predicted):
    return score(samples, predicted)["accuracy" if samples.n_classes else "mse"]


def check_cut(reading, found, index, words, criterion):
    """The question is the engine's, or another in the same gap between the rows' values."""
    assert reading["count"] == len(found)
    assert shows(reading["gain"], found.gain[index])
    question = found.question(index)
    groups = found.branches(index)
    sides = zip(reading["sides"], groups.n, groups.impurity(criterion), strict=True)
    for branch, (side, rows, impurity) in enumerate(sides):
        answer, figures = side.split("\n", 1)
        assert answer == words.branch_label(question, branch)
        assert shows(figures, rows, impurity)
    column = words.dataset.x[:, question.feature]
    if question.kind == "threshold" and words.dataset.features[question.feature].categories is None:
        sign, printed = re.search("([≤>≥])\u00a0(.*)\\?", reading["question"]).groups()
        plain = (
            printed.replace(",", "")
            .replace("×10", "e")
            .translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
        )
        on_left = column < float(plain) if sign == "≥" else column <= float(plain)
        assert np.array_equal(on_left, column <= question.threshold)
    else:
        assert reading["question"] == words.question(question)


@pytest.mark.parametrize("case", CASES)
def test_every_number_of_a_tree_grown_at_random_is_the_engines(case, phone, tmp_path):
    story = visit(phone, tmp_path, **CASES[case], max_leaf_nodes=4)
    train, test, words = story.content.train, story.content.test, story.words
    rules, random = story.content.rivals[0].rules, np.random.RandomState(1)
    leaves = [(np.arange(len(train)), np.arange(len(test)))]
    for _ in range(3):
        at = int(np.argmax([len(np.unique(train.y[rows])) * len(rows) for rows, _ in leaves]))
        rows, unseen = leaves[at]
        scans = [scan(train, rules, feature, rows) for feature in range(train.x.shape[1])]
        best = best_scan(scans)
        tries = [(best, best.best, f"press('building button.treereel-card', {at}), press('hint')")]
        for found in filter(len, (scans[feature] for feature in random.permutation(len(scans)))):
            for index in (0, len(found) - 1, random.randint(len(found))):
                tries.append((found, index, f"press('features button', {found.feature}), slide({index})"))
        readings = do(phone, *(action for _, _, action in tries), "press('cut')")
        for (found, index, _), reading in zip(tries, readings, strict=False):
            check_cut(reading, found, index, words, rules.suited_to(train).criterion)
        question = found.question(index)
        taken, tested = (question.branch_of(x[:, question.feature]) for x in (train.x[rows], test.x[unseen]))
        leaves[at : at + 1] = [(rows[taken == branch], unseen[tested == branch]) for branch in (0, 1)]

    on_train, on_test = np.empty(len(train)), np.empty(len(test))
    for rows, unseen in leaves:
        on_train[rows] = on_test[unseen] = fit(train.take(rows), rules).root.value
    assert shows(phone.inner_text(".treereel-score-now"), as_shown(train, on_train))
    cards = phone.evaluate("texts('building button.treereel-card b')")
    for card, (rows, _) in zip(cards, leaves, strict=True):
        assert stands_for(card, words.outcome(on_train[rows[0]]))
    do(phone, "press('reveal')")
    cart = story.content.rivals[len(leaves) - 1]
    expected = [
        (train, on_train),
        (test, on_test),
        (train, cart.predict(train.x)),
        (test, cart.predict(test.x)),
    ]
    assert shows(
        " ".join(phone.evaluate("texts('scores tbody td')")), *(as_shown(*pair) for pair in expected)
    )
    assert len(phone.evaluate("texts('cart .treereel-card')")) == 2 * len(leaves) - 1


def test_following_every_hint_grows_carts_tree_up_to_the_limit(phone, tmp_path):
    visit(phone, tmp_path, **CASES["blanks-numbers"], max_leaf_nodes=7)
    phone.evaluate("for (let n = 0; n < 9; n++) { press('hint'); press('cut'); }")
    assert "This page allows 7 leaves" in phone.inner_text(SENTENCE)
    do(phone, "press('reveal')")
    assert "very same tree" in phone.inner_text(SENTENCE)
    assert phone.evaluate("texts('yours .treereel-card')") == phone.evaluate("texts('cart .treereel-card')")


def places_by_ticks(page, within=".treereel-building"):
    """For each axis, the line from a value to its place on the screen."""
    ticks = page.evaluate(TICKS, within)
    return [np.poly1d(np.polyfit(*np.transpose(pairs[:-1]), 1)) for pairs in ticks]


def colours_at(page, within, xs, ys):
    pixels = page.evaluate(PIXELS, [within, list(xs), list(ys)])
    return ["#" + bytes(pixel[:3]).hex().upper() for pixel in pixels]


def test_a_finger_drags_the_cut_and_the_plane_shows_the_rows_where_its_axes_say(phone, tmp_path):
    grid = np.array([(x + y / 40, y + x / 40) for x in range(10, 100, 10) for y in range(5, 100, 20)])
    kinds = np.where((grid[:, 0] > 45) != (grid[:, 1] > 80), "late", "early").tolist()
    story = visit(phone, tmp_path, data={"a": grid[:, 0], "b": grid[:, 1], "kind": kinds}, target="kind")
    theme, (across, up) = story.look.theme, places_by_ticks(phone)
    flick(phone, [{"x": across(x), "y": up(y)} for x, y in [(75, 50), (60, 35), (46, 20)]])
    phone.wait_for_function("/^a.≤.4[56]/.test(reading().question)")
    assert phone.evaluate("scrollY") == 0
    assert phone.inner_text(SENTENCE).startswith(f"“{phone.inner_text(QUESTION)}” Yes: ")
    phone.tap(".treereel-cut")
    assert phone.locator(LEAVES).count() == 2

    def check_plane(within, rows):
        across, up = places_by_ticks(phone, within)
        right = (rows.x[:, 0] > 45) == rows.y
        dots = [
            theme.of_class(int(y)) if ok else theme.background for y, ok in zip(rows.y, right, strict=True)
        ]
        seen = colours_at(phone, within, across(np.r_[rows.x[:, 0], 36, 56]), up(np.r_[rows.x[:, 1], 35, 35]))
        assert seen == [
            *dots,
            *(theme.tint(one).upper() for one in theme.classes[:2]),
        ]

    check_plane(".treereel-building", story.content.train)
    phone.touchscreen.tap(across(70), up(35))
    assert phone.locator(LEAVES).last.get_attribute("aria-pressed") == "true"
    phone.tap(".treereel-reveal")
    check_plane(".treereel-yours", story.content.test)


def test_the_keyboard_alone_cuts_undoes_and_reveals_and_a_mouse_drags(browser, tmp_path):
    (path,) = Picture(BuildATree().story()).save(tmp_path / "page.html")
    with opened(browser, path, reduced_motion="reduce") as page:
        page.wait_for_selector(LEAVES)
        start, score_before = page.inner_text(QUESTION), page.inner_text(".treereel-score-now")
        page.keyboard.press("ArrowRight")
        assert start != page.inner_text(QUESTION)
        for key in ("ArrowUp", "Shift+ArrowUp", "Enter", " "):
            page.keyboard.press(key)
        first = page.text_content(".treereel-card b")
        assert page.inner_text(SENTENCE).startswith(f"{first} Yes: predicts ")
        assert first.startswith("Distance")
        for key in ["Tab"] * 8 + ["Enter"]:
            page.keyboard.press(key)
        assert page.inner_text(SENTENCE) == f"You took back “{first}”"
        assert (page.locator(LEAVES).count(), page.inner_text(".treereel-score-now")) == (1, score_before)

        across, up = places_by_ticks(page)
        page.mouse.move(across(60), up(5))
        page.mouse.down()
        page.mouse.move(across(300), up(15))  # off the plot
        assert abs(float(re.search(r"[\d.]+", page.inner_text(QUESTION))[0]) - 15) < 0.3
        page.mouse.up()
        page.press(".treereel-reveal", "Enter")
        assert page.inner_text(SENTENCE).startswith("On 60\u00a0flats")
        for key in ["Tab"] * 3 + ["Enter"]:
            page.keyboard.press(key)
        assert "no longer a fair test" in page.inner_text(SENTENCE)


@pytest.mark.parametrize(
    ("table", "lang", "theme"),
    [
        ("long-classes", "uk", "dark"),
        ("extreme-large", "ja", "light"),
        ("one-class", "en", "light"),
    ],
)
def test_labels_are_legible_and_apart_on_a_phone(table, lang, theme, phone, tmp_path):
    visit(phone, tmp_path, **options_for(BuildATree, table), lang=lang, theme=theme)
    cutting = "press('cut'), press('hint')"
    actions = [0, *[cutting] * 9, "press('reveal')"]
    assert phone.evaluate(f"[{', '.join(f'...({one}, faults())' for one in actions)}]") == []


def test_an_authors_text_stays_text(phone, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "{gain} $& {{x}}"]
    table = dict(zip([*names, "</script>"], TABLES["hostile"].columns.values(), strict=True))
    visit(phone, tmp_path, data=table, target="</script>", title="<b>$title</b>")
    assert phone.evaluate("[texts('title'), texts('features button')]") == [["<b>$title</b>"], names]
    assert set(phone.evaluate("texts('legend > span')")) == {*HOSTILE[1:], "Mistake"}
    do(phone, "press('features button', 1)")
    assert phone.inner_text(SENTENCE).startswith(f"“{names[1]}\u00a0≤")
    assert phone.locator("img").count() == 0


def test_pasted_blocks_keep_to_themselves_and_a_frame_grows_with_the_tree(browser, tmp_path):
    (path,) = Picture(BuildATree(dataset="flats").story()).save(tmp_path / "page.html")
    course_page(tmp_path / "course.html", 2 * pasted(path) + framed("page.html"))
    with served(tmp_path) as server, opened(browser, server.root + "course.html", HANDS, **PHONE) as page:
        page.locator(LEAVES).nth(1).wait_for()
        page.keyboard.press("Enter")
        page.locator(".treereel-building .treereel-plane").last.press("Enter")
        assert [one.locator(LEAVES).count() for one in page.locator("figure").all()] == [1, 2]
        frame = page.frames[1]
        frame.wait_for_selector(LEAVES)
        frame.evaluate("press('cut'); press('reveal')")
        frame.wait_for_function("innerHeight > 1000 && document.documentElement.scrollHeight <= innerHeight")
