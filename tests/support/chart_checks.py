"""What must hold of the dots, cells, staircases and curves in any chart."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from keys import ClassKey, sample_size, target_key
from printed import stands_for, text_of
from shapes import colours_at, corners, level_lines, rgb, shapes

THINNEST = 2
AROUND = np.array([(across, down) for across in (-2, 0, 2) for down in (-2, 0, 2)])  # edges are rounded


def check_titles(chart, *columns):
    for axis, column in zip("xy", columns, strict=False):
        title = getattr(chart, axis).title
        assert title.startswith(column) or stands_for(title, column)


def _spans(chart, table, rows, columns):
    return [
        getattr(chart, axis).cells(table, column, rows[column])
        for axis, column in zip("xy", columns, strict=False)
    ]


def _grounds(chart, places):
    """The regions' colours at and closely around each place."""
    points = (places[:, None] + AROUND).reshape(-1, 2)
    return colours_at(chart.marks("regions"), points).reshape(len(places), -1).T


def check_dots(
    marks, chart, table, rows, columns, *, predicted=None, mistaken=None, part=False, shaded=True, dots=None
):
    """Each dot is a row of its own: at its values, in its class's colour, and on its prediction's.

    `part` is for some of the rows that a footnote's sample was taken from.
    """
    dots = chart.dots if dots is None else dots
    assert dots, "no dots are drawn"
    places = np.array([dot[:2] for dot in dots])
    fits, drawable = np.ones((len(dots), len(rows)), dtype=bool), np.ones(len(rows), dtype=bool)
    for place, (low, high) in zip(places.T, _spans(chart, table, rows, columns), strict=False):
        fits &= (low <= place[:, None]) & (place[:, None] <= high)
        drawable &= ~np.isnan(low)
    assert fits.any(axis=1).all(), "a dot lies where no row does"
    if rows.classes:
        key = ClassKey(marks, rows)
        fits &= np.array([key.read(dot.colour) for dot in dots])[:, None] == rows.y
    if mistaken is not None:
        fits &= np.array([dot.hollow for dot in dots])[:, None] == mistaken
    if predicted is not None:
        key, grounds = target_key(marks, rows), _grounds(chart, places)
        dot, row = np.nonzero(fits)
        right = np.any([key.means(ground[dot], predicted[row]) for ground in grounds], axis=0)
        fits[dot, row] = right | np.isnan(predicted[row])
    matched = maximum_bipartite_matching(csr_array(fits), perm_type="column")
    assert (matched >= 0).all(), f"{(matched < 0).sum()} of {len(dots)} dots stand for no row"
    _check_count(len(dots), len(rows), int(drawable.sum()), sample_size(marks), part)
    assert drawable.all() or part or "not drawn" in text_of(marks, "footnote")
    if shaded and not rows.classes and rows.target not in columns:
        _check_shades(dots, rows.y[matched], fits.sum(axis=1) == 1)


def _check_count(dots, rows, drawable, sample, part):
    assert drawable >= 0.95 * rows, "only a few blanks may be left out"
    if sample is None:
        assert dots == drawable
    elif sample[1] == rows and not part:
        assert sample[0] - (rows - drawable) <= dots <= sample[0]
    else:
        assert dots >= max(min(drawable, rows * sample[0] / sample[1] / 3), 1)


def _check_shades(dots, values, certain):
    """The greater the number, the darker its dot."""
    lightness = np.array([rgb(dot.colour).sum() for dot in dots])[certain]
    ordered = lightness[np.argsort(values[certain])]
    assert (np.diff(ordered) <= 0).all()
    assert len(ordered) < 20 or ordered[0] > ordered[-1]


def check_regions(marks, chart, table, columns, predict):
    """Wherever a row could lie, the colour is that of its prediction. `predict` may give NaN for unsure."""
    key = target_key(marks, table)
    for rows in (table, table.shuffled()):
        rows = rows.take(slice(300))
        rulers = zip((chart.x, chart.y), columns, strict=True)
        places = np.column_stack([ruler.places(table, column, rows[column]) for ruler, column in rulers])
        predicted = predict(rows)
        known = np.isfinite(places).all(axis=1) & ~np.isnan(predicted)
        assert known.mean() > 0.5
        grounds = _grounds(chart, places[known])
        right = np.any([key.means(ground, predicted[known]) for ground in grounds], axis=0)
        assert right.all(), f"{(~right).sum()} of {len(right)} places have another prediction's colour"


def _where_visible(chart, shown, tree):
    """The tree's predictions, but NaN in cells too thin to be painted."""
    rulers = dict(zip(shown.features, (chart.x, chart.y), strict=True))

    def predict(rows, node=tree, edges=None):
        answers, edges = np.full(len(rows), node.value), edges or {}
        if not node.children:
            gaps = (abs(edges.get((name, 0), np.inf) - edges.get((name, 1), -np.inf)) for name in rulers)
            return answers if all(gap >= THINNEST for gap in gaps) else answers * np.nan
        first, (feature, is_category, at, *_) = node.split.first(rows), node.split
        has_edge = not is_category and np.isfinite(at)
        places = rulers[feature].places(shown.table, feature, np.array([at])).tolist() if has_edge else []
        for side, chosen in enumerate((first, ~first)):
            own = edges | {(feature, side): places[0]} if places else edges
            answers[chosen] = predict(rows.take(chosen), node.children[side], own)
        return answers

    return predict


def check_plane(marks, chart, shown, tree, rows=None, *, hollow=False):
    """With `hollow`, exactly the rows of a wrongly predicted class are hollow."""
    rows = shown.train if rows is None else rows
    predict = _where_visible(chart, shown, tree)
    mistaken = tree.predict(rows) != rows.y if hollow and rows.classes else np.zeros(len(rows), dtype=bool)
    check_titles(chart, *shown.features)
    check_dots(marks, chart, shown.table, rows, shown.features, predicted=predict(rows), mistaken=mistaken)
    check_regions(marks, chart, shown.table, shown.features, predict)


def check_staircase(marks, chart, shown, tree):
    columns = [*shown.features, shown.table.target]
    check_titles(chart, *columns)
    check_dots(marks, chart, shown.table, shown.train, columns)
    check_stairs(chart, shown.table, columns[0], tree.predict)


def check_stairs(chart, table, column, predict, name="stairs"):
    """Above every value there is a tread at its prediction, and none at another height."""
    start, end, height = level_lines(chart.marks(name)).T
    places = chart.x.places(table, column, table[column])[:, None]
    known = np.isfinite(places[:, 0])
    assert known.mean() > 0.8
    low, high = (edge[known, None] for edge in chart.y.span(predict(table)))
    right, places = (low <= height) & (height <= high), places[known]
    # Treads narrower than a unit are merged with their neighbours.
    right = (np.abs(places - places.T) <= 1) @ right.astype(np.float32) > 0
    assert (right & (start - 1 <= places) & (places <= end + 1)).any(axis=1).all()
    assert not (~right & (start + 1 < places) & (places < end - 1)).any()


def check_sticks(chart):
    """Each dot has a line to the tread above or below it."""
    (sticks,), (start, end, height) = chart.marks("errors"), level_lines(chart.marks("stairs")).T
    tops, feet = sticks.curves[:, 0], sticks.curves[:, 3]
    assert sorted(map(tuple, tops.round(3))) == sorted(dot[:2] for dot in chart.dots)
    x, y = feet.T[..., None]
    assert ((start - 1 <= x) & (x <= end + 1) & (np.abs(y - height) < 1)).any(axis=1).all()


def check_cut(ruler, table, rows, split, places):
    """One of the places lies between the two values, or beside the category, that a question parts."""
    feature, is_category, at, *_ = split
    values = rows[feature]
    if is_category or np.isinf(at):
        neighbours = np.array([at if is_category else np.nan])
    else:
        neighbours = np.array([values[values <= at].max(), values[values > at].min()])
    spans = np.array(ruler.cells(table, feature, neighbours))
    assert ((spans.min() - 1 <= places) & (places <= spans.max() + 1)).any()


def check_curve(chart, colour, settings, values):
    """A line with a corner for each setting, over that setting's tick if it has one."""
    (line,) = [shape for shape in shapes(chart.marks("curves")) if shape.stroke == colour]
    x, y = corners(line.curves).T
    assert len(x) == len(values)
    assert chart.y.puts(values, y)
    assert len(chart.x.ticks) > 1
    for text, place in chart.x.ticks.items():
        assert text == str(settings[np.abs(x - place).argmin()]) or place > x[-1] + 9
