"""A made-up passenger list, and ways to follow a drawn tree as a reader would."""

import re

import numpy as np
import pandas as pd

import treereel

NUMBERS, WORDS = ["Age", "Fare"], ["Sex", "Port"]


def passengers(n=300, seed=0):
    random = np.random.RandomState(seed)
    x = pd.DataFrame(
        {
            "Name": [f"Passenger {at}" for at in range(n)],
            "Class": random.randint(1, 4, n),
            "Sex": random.choice(["female", "male"], n),
            "Age": np.where(random.rand(n) < 0.15, np.nan, random.randint(2, 140, n) / 2),
            "Fare": random.lognormal(3, 1, n).round(2),
            "Port": random.choice(np.array(["C", "Q", "S", "T", np.nan], dtype=object), n),
        }
    )
    luck = 2 * (x.Sex == "female") + (x.Class == 2) + 1.5 * (x.Age <= 12) + x.Port.isin(["C", "S"])
    luck += np.log(x.Fare) / 2 + x.Age.isna() + random.randn(n) / 2
    return x, pd.Series(np.where(luck > 3.8, "saved", "lost"), name="Fate"), luck.round(2).rename("Luck")


def follow_facts(node, row):
    while "stopped" not in node:
        value = row[node["feature"]]
        if pd.isna(value):
            side = node["missing"]
        elif "categories" in node:
            side = "left" if str(value) in node["categories"] else "right"
        else:
            side = "left" if node["threshold"] is None or value <= node["threshold"] else "right"
        node = node[side]
    return node["value"]


def printed_tree(model, **options):
    """Each card's question and each branch's label, as they are worded, with the leaves' predictions."""
    story = treereel.render("tree-diagram", model=model, **options)._story
    words, dataset = story.words, story.words.dataset

    def printed(node):
        if node.is_leaf:
            return dataset.classes[int(node.value)] if dataset.classes else node.value
        branches = {
            words.branch_label(node.question, child.branch): printed(child) for child in node.children
        }
        return words.question(node.question).replace("\u00a0", " "), branches

    return printed(story.content.tree.root)


def questions_of(node):
    if not isinstance(node, tuple):
        return []
    return [node[0], *(question for child in node[1].values() for question in questions_of(child))]


def follow_print(node, row):
    while isinstance(node, tuple):
        question, branches = node
        name, sign, operand = re.fullmatch(r"(.+?) (≤|=|in|is) (.+)\?", question).groups()
        value = row[name]
        if sign == "is":
            answer = "Yes" if pd.isna(value) else "No"
        elif pd.isna(value):
            (answer,) = (label for label in branches if label.endswith("or blank"))
        elif sign == "≤":
            answer = "Yes" if value <= float(operand.replace("−", "-").replace(",", "")) else "No"
        else:
            answer = "Yes" if str(value) in operand.split(", ") else "No"
        (node,) = (child for label, child in branches.items() if label.startswith(answer))
    return node
