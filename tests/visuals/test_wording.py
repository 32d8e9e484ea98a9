"""Names, questions and explanations on tables as authors write them."""

import numpy as np
import pytest

from pictures import story_of, texts
from treereel import InputError

LANGUAGES = ("en", "ja", "uk")


def drawn(name, **options):
    return [text.replace("\u00a0", " ") for text in texts(story_of(name, **options).sheets()[-1])]


def spoken(story):
    return " ".join([story.caption, *(step.caption for step in story.steps)]).replace("\u00a0", " ")


def test_leaves_print_the_reason_that_the_facts_give():
    table = {"x": [1, 2, 3, 4, 5, 6], "y": [0.0, 1, 20, 22, 30, 33]}
    shown = drawn("tree-diagram", data=table, target="y", feature="x", max_leaf_nodes=3, max_depth="none")
    assert sum("leaf limit" in text for text in shown) == 3
    pruned = drawn("tree-diagram", dataset="noisy-flats", max_depth="none", ccp_alpha=0.02)
    assert any("pruned" in text for text in pruned)
    assert not any("depth limit" in text for text in shown + pruned)


SHARED = {"smell": list("pppfmf"), "kind": list("eeeppp")}


def test_a_bare_label_that_is_a_class_leaves_the_category_alone():
    shown = drawn("tree-diagram", data=SHARED, target="kind", label=["e=edible", "p=poisonous"])
    assert {"smell = p?", "edible", "poisonous"} <= set(shown)


@pytest.mark.parametrize("label", [["smell:p=pungent", "p=bad"], ["kind:p=bad", "SMELL:p=pungent"]])
def test_a_label_can_name_one_columns_value(label):
    assert {"smell = pungent?", "bad"} <= set(drawn("tree-diagram", data=SHARED, target="kind", label=label))


def test_a_label_for_a_value_that_the_column_lacks_is_refused():
    with pytest.raises(InputError, match="smell:z"):
        story_of("tree-diagram", data=SHARED, target="kind", label=["smell:z=zesty"])


@pytest.mark.parametrize("classes", [(0, 1), ("No", "Yes"), ("False", "True"), ("いいえ", "はい")])
def test_classes_that_say_nothing_alone_name_their_target(classes):
    table = {"age": [5, 9, 40, 52], "Survived": [classes[at] for at in (1, 1, 0, 0)]}
    shown = drawn("tree-diagram", data=table, target="Survived")
    assert [shown.count(f"Survived: {name}") for name in classes] == [2, 2]  # the legend and a leaf
    path = story_of("prediction-path", data=table, target="Survived", query=["age=7"])
    assert f"“Survived: {classes[1]}”" in spoken(path)
    assert path.facts()["prediction"]["value"] == str(classes[1])
    rules = story_of("tree-anatomy", data=table, target="Survived").facts()["rules"]
    assert rules[1].strip() == f"→ Survived = {classes[1]}"


@pytest.mark.parametrize(
    ("target", "lang", "leaf"),
    [("Late?", "en", "Late: 1"), ("Late:", "uk", "Late: 1"), ("遅刻？", "ja", "遅刻：1")],
)
def test_a_target_that_is_a_question_keeps_one_mark_before_its_class(target, lang, leaf):
    table = {"km": [5, 9, 40, 52], target: [0, 0, 1, 1]}
    assert leaf in drawn("tree-diagram", data=table, target=target, lang=lang)


@pytest.mark.parametrize(
    ("name", "lang", "question"),
    [
        ("Smoker?", "en", "Smoker = Yes?"),
        ("Палить ?", "uk", "Палить = Yes?"),
        ("喫煙？", "ja", "喫煙 = Yes？"),
    ],
)
def test_a_feature_that_is_a_question_is_asked_with_one_mark(name, lang, question):
    table = {name: ["Yes", "No"] * 3, "ill": ["a", "b"] * 3}
    assert question in drawn("tree-diagram", data=table, target="ill", lang=lang)


def test_a_mark_stays_where_it_tells_two_columns_apart():
    table = {"Pets": [1, 2, 3] * 2, "Pets?": ["Yes", "No"] * 3, "ill": ["a", "b"] * 3}
    assert "Pets? = Yes?" in drawn("tree-diagram", data=table, target="ill")


def test_naming_the_target_does_not_cost_a_full_tree_its_leaves():
    random = np.random.RandomState(1)
    table = {name: random.rand(400) for name in "abc"}
    table["Survived"] = (sum(column > 0.5 for column in table.values()) >= 2) ^ (random.rand(400) < 0.1)
    table["Survived"] = table["Survived"].astype(int)
    assert drawn("prediction-path", data=table, target="Survived").count("Survived:") == 8


def test_a_class_that_the_author_named_stands_alone():
    table = {"age": [5, 9, 40, 52], "Survived": [1, 1, 0, 0]}
    assert {"died", "lived"} <= set(
        drawn("tree-diagram", data=table, target="Survived", label=["0=died", "1=lived"])
    )


@pytest.mark.parametrize(("no", "yes"), [("No", "Yes"), (False, True), (0, 1), ("ні", "так"), ("n", "y")])
def test_a_two_valued_feature_is_asked_positively_and_its_answers_stay_true(no, yes):
    options = {"data": {"hungry": [yes, yes, no, no], "does": ["eat", "eat", "go", "go"]}, "target": "does"}
    assert f"hungry = {yes}?" in drawn("tree-diagram", **options)
    facts = story_of("tree-anatomy", **options).facts()
    assert [rule.split()[-1] for rule in facts["rules"]] == [str(yes), "eat", "ELSE", "go"]
    root = facts["tree"]
    yes_goes_left = str(yes) in root["categories"] if "categories" in root else yes <= root["threshold"]
    assert root["left" if yes_goes_left else "right"]["value"] == "eat"
    for value, answer in ((yes, "Yes"), (no, "No")):
        assert f"{answer}: it goes" in spoken(
            story_of("prediction-path", query=[f"hungry={value}"], **options)
        )


def test_ask_at_most_keeps_the_question_about_the_lower_value():
    for values, question in (([1, 1, 0, 0], "hungry ≤ 0.5?"), (["Yes", "Yes", "No", "No"], "hungry = No?")):
        table = {"hungry": values, "does": ["eat", "eat", "go", "go"]}
        assert question in drawn("tree-diagram", data=table, target="does", ask="at-most")


def test_a_new_value_between_0_and_1_brings_the_threshold_back():
    table = {"flag": [1, 1, 0, 0], "does": ["eat", "eat", "go", "go"]}
    assert "flag ≤ 0.5?" in drawn("tree-diagram", data=table, target="does", query=["flag=0.7"])


def test_a_crowded_tree_keeps_its_words_whole():
    random = np.random.RandomState(0)
    table = {"displacement": random.rand(200), "централізованого водопостачання": random.rand(200)}
    shown = drawn("tree-diagram", data=table | {"y": random.rand(200)}, target="y", max_depth=4)
    pieces = {word for text in shown[1:] for word in text.split() if len(word) > 1 and word.isalpha()}
    whole = {word for name in table for word in name.split()}
    assert pieces & whole
    assert not [piece for piece in pieces - whole if len(piece) > 3 and any(piece in word for word in whole)]


TIED = {"x": [1] * 8 + [2] * 4, "z": [0.5] * 8 + [2.5] * 4, "y": list("pqpqpqpq") + ["q"] * 4}


@pytest.mark.parametrize(("lang", "tie"), [("en", "tie"), ("ja", "引き分け"), ("uk", "нічия")])
@pytest.mark.parametrize("name", ["prediction-path", "tree-diagram", "partition-growth", "tree-vs-line"])
def test_a_tie_is_called_a_tie(name, lang, tie):
    options = {"data": TIED, "target": "y", "lang": lang}
    options |= {"test_size": 0} if name == "tree-vs-line" else {}
    assert tie in spoken(story_of(name, query=["x=1", "z=0.5"], **options))
    assert tie not in spoken(story_of(name, query=["x=2", "z=2.5"], **options))


def test_a_tie_is_named_in_a_lone_leaf_and_a_close_up():
    assert "tie with “q”" in spoken(story_of("tree-anatomy", data=TIED, target="y", node="yes"))
    even = {"x": [1, 2, 3, 4, 5, 6], "y": list("pqrpqr")}
    assert "tie between 3" in spoken(story_of("tree-anatomy", data=even, target="y", max_depth=0))


def test_names_are_quoted_in_sentences():
    table = {"Sex": ["female", "female", "male", "male"], "Survived": [1, 1, 0, 0]}
    said = spoken(story_of("prediction-path", data=table, target="Survived", query=["Sex=female"]))
    assert "predict “Survived” for it" in said and "value is “female”" in said
