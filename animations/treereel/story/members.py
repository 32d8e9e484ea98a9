"""One tree of an ensemble, as the study of a visual that draws a single tree."""

from dataclasses import replace

from treereel.cart import Boosted, Ensemble, Samples
from treereel.data import Column
from treereel.errors import InputError
from treereel.story.study import Study
from treereel.story.weighing import suited_words


def member_study(study: Study, ensemble: Ensemble, member: int) -> Study:
    """`ensemble` ends with the stage of that tree."""
    if isinstance(ensemble, Boosted):
        study = _of_boosted(study, ensemble, member)
    else:
        tree = ensemble.trees[-1]
        if len(tree.samples) < len(study.train):
            study.notices.append(
                f"Tree {member} drew {len(tree.samples):,} of the {len(study.train):,} rows. "
                "A row's weight counts how often it was drawn."
            )
        study = replace(study, train=tree.samples, rules=tree.rules, model=tree)
    words = suited_words(study.words, study.train, study.rules)
    return replace(study, words=words, ensemble=None, model_note=words.say("member_note", n=member))


def residual_study(study: Study, model: Boosted, tree: int) -> Study:
    """With the residuals that a tree, from 0, was fitted to as the target."""
    (stage, column), dataset, words = divmod(tree, len(model.start)), study.dataset, study.words

    def residuals(rows: Samples) -> Samples:
        opinion = next(model.opinions(rows.x, [stage]))
        return replace(rows, y=model.residuals(rows, opinion)[:, column], n_classes=0)

    name = words.target
    if dataset.classes:
        name = words.class_name(len(dataset.classes) - len(model.start) + column)
    y = residuals(Samples(dataset.x, dataset.y, model.samples.n_classes)).y
    dataset = replace(dataset, y=y, target=Column(str(words.say("residual_of", name=name))), truth=None)
    own, test = model.trees[tree], study.test and residuals(study.test)
    words = replace(words, table=dataset)
    return replace(
        study, dataset=dataset, train=own.samples, test=test, rules=own.rules, words=words, model=own
    )


def _of_boosted(study: Study, model: Boosted, member: int) -> Study:
    tree = model.trees[member - 1]
    if model.oddity or tree.root.n < len(model.samples.take(model.samples.row_weights > 0)):
        raise InputError(
            f"With {model.oddity or 'subsample or n_iter_no_change'}, the residuals behind a boosted tree "
            "cannot be recovered. Fit the model without it, or leave out member."
        )
    step = " For classes, boosting then rescales each leaf's mean." * bool(model.samples.n_classes)
    study.notices.append(f"Tree {member} is fitted to the residuals that the trees before it leave.{step}")
    return residual_study(study, model, member - 1)
