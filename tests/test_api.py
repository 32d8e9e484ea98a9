"""The Python interface."""

import base64
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treereel
from pictures import story_of, texts
from treereel.visuals.tree_diagram import TreeDiagram

TABLE = {"area": [40, 60, 80, 100], "price": [60.5, 70, 110, 130]}


def test_a_path_frames_and_arrays_give_the_same_tree(tmp_path):
    pd.DataFrame(TABLE).to_csv(tmp_path / "flats.csv", index=False)
    sources = [
        (source, "price") for source in (tmp_path / "flats.csv", pd.DataFrame(TABLE), pl.DataFrame(TABLE))
    ]
    sources.append((np.array(TABLE["area"])[:, None], np.array(TABLE["price"])))
    for data, target in sources:
        tree = treereel.render("tree-diagram", data=data, target=target, max_depth=1).facts["tree"]
        assert (tree["threshold"], tree["right"]["value"]) == (70, 120)


def test_a_typed_visual_works_like_a_name():
    assert (
        treereel.render(TreeDiagram(max_depth=2)).facts == treereel.render("tree-diagram", max_depth=2).facts
    )


def assert_same_tree(facts, model, names, node=0):
    fitted = model.tree_
    assert facts["rows"] == fitted.n_node_samples[node]
    if fitted.children_left[node] < 0:
        assert "left" not in facts
        return
    assert (facts["feature"], facts["threshold"]) == (names[fitted.feature[node]], fitted.threshold[node])
    assert_same_tree(facts["left"], model, names, fitted.children_left[node])
    assert_same_tree(facts["right"], model, names, fitted.children_right[node])


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_a_fitted_model_is_drawn_as_it_is(kind):
    x, y = load_iris(return_X_y=True, as_frame=True)
    model = kind(max_depth=5, splitter="random", random_state=3).fit(x, y)  # a tree that no search would find
    assert_same_tree(
        treereel.render("tree-diagram", model=model, data=x, target=y).facts["tree"], model, x.columns
    )


def test_a_model_fitted_to_a_split_is_scored_on_the_same_test_rows():
    x = np.random.RandomState(0).rand(100, 1)
    y = np.sin(6 * x[:, 0])
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.2, random_state=42)
    model = DecisionTreeRegressor(max_depth=3).fit(x_train, y_train)
    facts = treereel.render("staircase", model=model, data=x, target=y).facts
    assert facts["depths"][-1]["test"]["r2"] == pytest.approx(model.score(x_test, y_test))


def test_a_models_printed_thresholds_are_not_single_precision_noise():
    x, y = load_iris(return_X_y=True, as_frame=True)
    model = DecisionTreeClassifier(max_depth=1, random_state=1).fit(x, y)
    drawn = texts(story_of("tree-diagram", model=model, data=x, target=y).sheets()[0])
    assert {"petal width (cm) ≤ 0.8?", "petal length (cm) ≤ 2.45?"} & set(drawn)


@pytest.mark.parametrize(
    ("visual", "options", "message"),
    [
        ("tree-digram", {}, "Did you mean 'tree-diagram'"),
        ("tree-diagram", {"max_dept": 2}, "Did you mean 'max_depth'"),
        ("tree-diagram", {"max_depth": -1}, "whole number"),
        ("tree-diagram", {"model": "tree.pkl", "data": TABLE, "target": "price"}, "DecisionTree"),
        ("tree-diagram", {"model": DecisionTreeRegressor(), "data": TABLE, "target": "price"}, "fit"),
    ],
)
def test_bad_arguments_say_what_to_do(visual, options, message):
    with pytest.raises(treereel.InputError, match=message):
        treereel.render(visual, **options)


def test_tree_options_cannot_be_mixed_with_a_model():
    x, y = load_iris(return_X_y=True)
    with pytest.raises(treereel.InputError, match="max_depth has no effect"):
        treereel.render(
            "tree-diagram", model=DecisionTreeClassifier().fit(x, y), data=x, target=y, max_depth=2
        )


def test_jupyter_shows_a_figure_and_a_video():
    figure = treereel.render("tree-diagram", size="480x270")._repr_mimebundle_()
    assert base64.b64decode(figure["image/png"]).startswith(b"\x89PNG")
    video = treereel.render("partition-growth", size="480x270", fps=2)._repr_mimebundle_()["text/html"]
    assert base64.b64decode(video.split("base64,")[1].split('"')[0])[4:8] == b"ftyp"


def test_a_call_leaves_the_callers_settings_alone_and_ignores_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pictures = [treereel.render(name, size="480x270") for name in ("staircase", "tree-diagram")]
    plain = [path.read_bytes() for one in pictures for path in one.save("a.png", "a.svg")]
    import manim
    import matplotlib

    theirs = {"font.size": 30, "savefig.bbox": "tight", "figure.dpi": 50, "patch.antialiased": False}
    with matplotlib.rc_context(theirs), manim.tempconfig({"frame_rate": 7, "background_color": "#123456"}):
        before = (
            dict(matplotlib.rcParams.copy()),
            manim.config.frame_rate,
            random.getstate(),
            np.random.get_state()[1],
        )
        assert [path.read_bytes() for one in pictures for path in one.save("a.png", "a.svg")] == plain
        assert (dict(matplotlib.rcParams.copy()), manim.config.frame_rate, random.getstate()) == before[:3]
        assert (np.random.get_state()[1] == before[3]).all()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.png", "a.svg"]


def test_manim_is_whole_and_configured_when_the_caller_imports_it_afterwards(tmp_path):
    (tmp_path / "manim.cfg").write_text("[CLI]\nframe_rate = 12\n")
    script = """
import logging, treereel
treereel.render("staircase", size="320x180", fps=1).save("a.mp4")
import manim, networkx
assert manim.mobject.graph.nx is networkx
assert manim.config.frame_rate == 12 and not logging.getLogger().handlers
assert manim.Square().rotate(manim.PI / 4).width > 2.8
assert len(manim.Graph.from_networkx(networkx.path_graph(3), layout="circular").vertices) == 3
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_a_malformed_manim_cfg_is_named(tmp_path):
    (tmp_path / "manim.cfg").write_text("frame_rate 12\n")
    script = "import treereel; treereel.render('staircase', size='320x180', fps=1).save('a.mp4')"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert "InputError: Manim cannot read your manim.cfg" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["manim.cfg"]
