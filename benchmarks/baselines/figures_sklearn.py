"""The two still figures as a course author makes them today, with pandas and scikit-learn.

Run: python figures_sklearn.py tree|validation california.csv out.png
"""

import sys

import matplotlib
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor, plot_tree

matplotlib.use("Agg")
import matplotlib.pyplot as plt

figure, source, output = sys.argv[1:]
table = pd.read_csv(source)
target = table.pop("MedHouseVal")
x_train, x_test, y_train, y_test = train_test_split(table, target, test_size=0.2, random_state=42)
plt.figure(figsize=(12.8, 7.2), dpi=150)
if figure == "tree":
    tree = DecisionTreeRegressor(max_depth=3, random_state=42).fit(x_train, y_train)
    plot_tree(tree, feature_names=list(table), filled=True, rounded=True, precision=2)
else:
    depths = range(1, 21)
    trees = [DecisionTreeRegressor(max_depth=d, random_state=42).fit(x_train, y_train) for d in depths]
    plt.plot(depths, [t.score(x_train, y_train) for t in trees], label="train")
    plt.plot(depths, [t.score(x_test, y_test) for t in trees], label="test")
    plt.legend()
plt.savefig(output)
