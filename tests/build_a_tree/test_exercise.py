"""What the page holds, and the ways to ask for it."""

import base64
import json
import re
import tomllib
import zlib
from pathlib import Path
from string import Formatter

import numpy as np
import pytest
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor

import treereel
from awkward import TABLES, options_for
from treereel import build_a_tree
from treereel.build_a_tree import BuildATree
from treereel.cli.commands import run
from treereel.errors import InputError


def held_by(page):
    packed = re.search('data-exercise="(.*?)"', page.read_text("utf-8"))[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def test_a_large_table_leaves_nothing_but_the_plotted_rows(tmp_path):
    random = np.random.RandomState(0)
    x, shops = random.lognormal(size=20_000), random.choice(["north", "south", "east"], 20_000).tolist()
    shops[:30:3] = [f"secret {letter}" for letter in "abcdefghij"]
    table = {"x": x, "shop": shops, "y": np.log(x) + random.rand(20_000)}
    picture = treereel.render("build-a-tree", data=table, target="y")
    (page,) = picture.save(tmp_path / "page.html")
    held, train, test = held_by(page), picture.facts["train"], picture.facts["test"]
    assert len(train["y"]) == len(test["y"]) == 800
    assert held["targets"] == train["y"] + test["y"]
    assert held["axes"][0]["values"] == sorted(train["x"] + test["x"])
    assert set(re.findall(r"secret \w", json.dumps(held))) == {
        shop for shop in train["shop"] + test["shop"] if "secret" in shop
    }
    assert set(test["y"]) <= set(train_test_split(table["y"], test_size=0.2, random_state=42)[1])
    assert page.stat().st_size < 150_000
    assert "A sample of 1600 from 20,000 rows" in page.read_text("utf-8")
    assert any("contains the 1,600 rows" in notice for notice in picture.notices)


def test_the_rivals_are_scikit_learns_trees_of_each_size_on_the_plotted_rows():
    facts = treereel.render("build-a-tree", **options_for(BuildATree, "large-numbers")).facts
    train, test = (
        (np.c_[facts[rows]["x"], facts[rows]["z"]], facts[rows]["y"]) for rows in ("train", "test")
    )
    assert [rival["leaves"] for rival in facts["cart"]] == list(range(1, 13))
    for rival in facts["cart"][1:]:
        model = DecisionTreeRegressor(max_leaf_nodes=rival["leaves"]).fit(*train)
        assert [rival["train"]["r2"], rival["test"]["r2"]] == pytest.approx(
            [model.score(*train), model.score(*test)]
        )


@pytest.mark.parametrize("name", sorted(set(TABLES) - {"one-row"}))
def test_every_row_of_an_awkward_table_lies_in_its_own_piece_of_each_axis(name, tmp_path):
    picture = treereel.render("build-a-tree", **options_for(BuildATree, name), max_leaf_nodes=4)
    for axis in held_by(*picture.save(tmp_path / "page.html"))["axes"]:
        edges, pieces, places = (np.array(axis[key]) for key in ("edges", "pieces", "places"))
        assert np.all((edges[pieces] <= places) & (places <= edges[pieces + 1]))
        assert len(set(axis["tails"])) == len(axis["tails"])


def test_the_command_and_a_project_write_the_same_one_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("render.toml").write_text(
        '[defaults]\nformats = ["mp4"]\nsize = "640x360"\n'
        '[visuals.mine]\nvisual = "build-a-tree"\ndataset = "iris"\nmax_leaf_nodes = 3\n',
        "utf-8",
    )
    assert run(["build"]) == run(["build", "--check"]) == 0
    assert run(["build-a-tree", "--dataset", "iris", "--max-leaf-nodes", "3"]) == 0
    assert [path.name for path in Path("figures").glob("mine*")] == ["mine.html"]
    assert Path("figures/mine.html").read_bytes() == Path("build-a-tree.html").read_bytes()


def test_a_notebook_shows_the_page():
    assert "data-exercise" in treereel.render("build-a-tree")._repr_mimebundle_()["text/html"]


def test_what_a_page_cannot_do_is_refused(tmp_path):
    with pytest.raises(InputError, match="test-size above 0"):
        treereel.render("build-a-tree", test_size=0)
    picture = treereel.render("build-a-tree", dataset="flats")
    with pytest.raises(InputError, match=r"\.html, \.json"):
        picture.save(tmp_path / "page.mp4")
    with pytest.raises(InputError, match="no picture to draw"):
        picture.draw(None)
    with pytest.raises(InputError, match="cannot be a part of a lesson"):
        treereel.render("lesson", part=["build-a-tree"])


def test_an_author_can_reword_the_task_and_the_scripts_sentences(tmp_path):
    (tmp_path / "words.toml").write_text('[build-a-tree]\nhinted = "Try {question}"', "utf-8")
    options = {"say": {"caption": "Sort the {rows}."}, "rows": "home|homes", "words": tmp_path / "words.toml"}
    picture = treereel.render("build-a-tree", dataset="flats", **options)
    assert picture.facts["caption"] == "Sort the 41\u00a0homes."
    assert held_by(*picture.save(tmp_path / "page.html"))["words"]["hinted"] == "Try {question}"


@pytest.mark.parametrize("lang", ["ja", "uk"])
def test_each_language_has_every_message_with_its_placeholders(lang):
    def placeholders(code):
        messages = tomllib.loads(Path(build_a_tree.__file__).with_name(f"{code}.toml").read_text("utf-8"))
        return {
            key: {field[1] for field in Formatter().parse(text)} - {None} for key, text in messages.items()
        }

    assert placeholders(lang) == placeholders("en")
