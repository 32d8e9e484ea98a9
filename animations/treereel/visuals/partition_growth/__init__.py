"""A tree and the plane that it cuts, growing in step."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from treereel.cart import Node
from treereel.story import options as opt
from treereel.story.facts import prediction_facts, tree_facts
from treereel.story.made_up_rows import telling_row
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.partition_growth.content import MOST_LEVELS, Partition
from treereel.visuals.partition_growth.screenplay import PartitionGrowthScreenplay as Play


class _UsualDepth(int):
    """The default, which gives way by one level if that makes the cuts run both ways."""

    def __str__(self) -> str:
        return f"{int(self)}, or {self + 1} if all cuts would be parallel"


USUAL_DEPTH = _UsualDepth(2)


@dataclass(frozen=True, kw_only=True)
class PartitionGrowth(TreeVisual, Animation):
    name = "partition-growth"
    summary = "The tree grows while each of its questions cuts a cell of the plane."
    example = "--data flats.csv --target class --query area=105 --query distance=6"
    default_dataset = "flats"

    max_depth: opt.MaxDepth = USUAL_DEPTH
    query: opt.Query = ()

    def story(self) -> Story[Partition]:
        study = self.study(axes=2, prefer=self.query)
        if study.model is None and len(study.dataset.features) == 2:
            study = self._cutting_both_ways(study)
        tree = study.tree
        row = study.query(self.query, None if self.query else telling_row(study.train, tree, self.seed))
        words = study.words
        partition = Partition(tree, study.drawn(tree=tree), row)
        task, path = study.dataset.task, tree.path(row)
        ending = words.say(f"colour_{task}", n=tree.n_leaves, target=words.target)
        if tree.root.is_leaf:
            ending = words.say(
                "lone_leaf", reason=words.stopped(tree.root), outcome=words.quoted_outcome(tree.root.value)
            )
            ending = words.and_tie(ending, tree.root)
        landing = words.say(
            f"land_{task}", row=words.row(row), n=len(path) - 1, outcome=words.outcome(path[-1].value)
        )
        landing = words.and_tie(landing, path[-1])
        beats = [
            Beat("rows", Play.lay_out_rows, words.say("start", rows=words.rows(tree.root.n)), 1.4),
            *_cutting(words, partition),
            Beat("leaves", Play.colour_cells, ending, 1.3),
            Beat("new-row", Play.follow_new_row, landing, 1.4 + min(0.6 * len(path), 3)),
        ]
        features = words.listing(map(words.feature, range(len(row))))
        alt = words.sentences(
            words.say("alt", features=features, n=tree.n_leaves, target=words.target), landing
        )
        facts = {
            "tree": partial(tree_facts, study.dataset, tree),
            "prediction": prediction_facts(study.dataset, tree, row),
        }
        return self.tell(study, partition, screenplay=Play, beats=beats, alt=alt, facts=facts)

    def _cutting_both_ways(self, study: Study) -> Study:
        if len(asked := _asked(study)) != 1:
            return study
        if isinstance(self.max_depth, _UsualDepth):
            deeper = replace(study, rules=replace(study.rules, max_depth=self.max_depth + 1))
            if len(_asked(deeper)) == 2:
                return deeper
        name = study.dataset.features[asked[0]].name
        study.notices.append(
            f"The tree asks only about '{name}', so all its cuts are parallel. "
            "Try a greater --max-depth, or another --feature."
        )
        return study


def _asked(study: Study) -> list[int]:
    return sorted(set(study.tree.structure.questions.features[study.tree.split_ids].tolist()))


def _cutting(words: Words, partition: Partition) -> list[Beat]:
    tree = partition.tree
    if partition.one_by_one:
        captions = [_one_cut(words, tree.node(node_id)) for node_id in tree.split_ids.tolist()]
    else:
        added = np.diff(tree.leaves_by_depth)  # a cut adds one cell
        counts = np.bincount(np.minimum(np.arange(tree.depth), MOST_LEVELS - 1), added)
        captions = [_one_cut(words, tree.root)]
        for level in range(1, len(counts)):
            rest = level == MOST_LEVELS - 1 and tree.depth > MOST_LEVELS
            depth, cells = tree.depth if rest else level + 1, int(counts[: level + 1].sum()) + 1
            captions.append(
                words.say("rest" if rest else "level", depth=depth, n=int(counts[level]), cells=cells)
            )
    return [Beat(f"cut-{turn + 1}", Play.cut, caption, 1.9, (turn,)) for turn, caption in enumerate(captions)]


def _one_cut(words: Words, node: Node) -> str:
    if node.question.kind == "each":
        return words.say("many_cuts", question=words.question(node.question), sizes=words.branch_sizes(node))
    yes, no = words.yes_and_no(node)
    key = "next_cut" if node.depth else "first_cut"
    return words.say(key, question=words.question(node.question), yes=words.rows(yes.n), no=words.rows(no.n))
