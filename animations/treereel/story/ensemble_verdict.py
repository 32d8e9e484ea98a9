"""Why many trees may fail to beat one. A reason is offered only where this data shows its symptom."""

from treereel.cart import Ensemble, Samples, impurity_importance
from treereel.story.study import Study
from treereel.story.verdicts import Losses, compare, row_losses

EASY = 0.1  # of the error of guessing
DOMINANT = 0.6  # of the impurity removed
WORTHWHILE = 0.9  # times one tree's error: a gain that more rows might confirm
FEW_TREES, SHALLOW, FEW_ROWS = 20, 3, 50


def why_no_win(study: Study, model: Ensemble, rows: Samples, own: Losses, single: Losses) -> str:
    """A sentence, from the losses of the ensemble and of one tree on rows that neither learnt from."""
    words, train = study.words, model.samples
    guessing, shares = row_losses(rows, train.best_guess), impurity_importance(model)
    depth = max(tree.depth for tree in model.trees)
    symptoms = {
        "easy": single.mean() <= EASY * guessing.mean(),
        "few_rows": len(rows) < FEW_ROWS or own.mean() < WORTHWHILE * single.mean(),
        "nothing": compare(own, guessing) != "better",
        "few_trees": model.size < FEW_TREES,
        "shallow": model.method != "boosting"
        and depth <= SHALLOW
        and depth == model.trees[0].rules.max_depth,
        "few_features": len(shares) <= 2,
        "one_feature": shares.max() >= DOMINANT,
    }
    if len(rows) >= FEW_ROWS and symptoms["nothing"]:
        symptoms["few_rows"] = False
    reason = next((name for name, shown in symptoms.items() if shown), "alike")
    return words.say(
        f"why_{reason}", target=words.target, feature=words.feature(int(shares.argmax())), n=len(rows)
    )
