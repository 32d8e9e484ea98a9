"""A random forest from its resampled rows to its vote, and its score on the rows that were left out."""

from dataclasses import dataclass

import numpy as np

from treereel.cart import score
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.ensemble_visual import EnsembleVisual, model_facts
from treereel.story.facts import outcome_fact, row_facts
from treereel.story.messages import with_variants
from treereel.story.story import Beat, Story
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.forest_vote import casting
from treereel.visuals.forest_vote.content import Election
from treereel.visuals.forest_vote.judging import judge
from treereel.visuals.forest_vote.screenplay import ForestVoteScreenplay as Play


@dataclass(frozen=True, kw_only=True)
class ForestVote(EnsembleVisual, Animation):
    name = "forest-vote"
    summary = "Trees grow from random rows and features, vote on a new row, and are scored out of bag."
    example = "--dataset house-prices --trees 50 --max-features 2 --query area=90"
    default_dataset = "melons"
    without = ("method", "learning_rate", "member")
    usual_method = "forest"
    most_draws = 1_000_000

    query: opt.Query = ()

    def story(self) -> Story[Election]:
        study = self.study()
        forest = self.forest_of(study)
        if all(tree.root.is_leaf for tree in forest.trees):
            raise InputError(
                "No tree makes a split here, so there is nothing to vote on. "
                "Loosen --max-depth and the other limits, or choose another --feature or --target."
            )
        row = study.query(self.query, None if self.query else casting.disputed_row(forest, self.seed))
        study.words = words = with_variants(study.words, ["_if_numbers"] * (not study.dataset.classes))
        cards, (out_of_bag,) = casting.card_rows(forest, self.seed), forest.out_of_bag([forest.size])
        judgement = judge(study, forest, out_of_bag)
        content = Election(
            forest,
            cards,
            casting.offerings(forest),
            row,
            forest.answers(row[None])[:, 0],
            forest.staged_predictions(row[None], range(1, forest.size + 1))[:, 0],
            casting.jury_for(forest, cards, out_of_bag),
            judgement.contest if judgement else None,
        )
        beats = [*_growing(words, content), *_voting(words, content)]
        poster, outcome = len(beats), content.outcome(words, forest.size)
        if content.jury is not None:
            voters = int(np.isfinite(content.jury.answers).sum())
            beats.append(Beat("out-of-bag", Play.hear_jury, words.say("jury", n=voters), 2.4, hold=1.5))
        facts = model_facts(study, forest) | {
            "votes": [outcome_fact(study.dataset, vote) for vote in content.votes],
            "prediction": {
                "value": outcome_fact(study.dataset, content.results[-1]),
                "query": row_facts(study.dataset, row),
            },
            "left_out": int(np.count_nonzero(forest.times[0] == 0)),
        }
        if study.test is not None:
            facts["scores"] = {"test": score(study.test, forest.predict(study.test.x))}
        alt = words.sentences(words.say("alt", n=forest.size, target=words.target), outcome)
        if judgement is not None:
            beats.append(Beat("score", Play.score, judgement.sentence, 2.4))
            facts, alt = facts | judgement.facts, words.sentences(alt, judgement.sentence)
        return self.tell(study, content, screenplay=Play, beats=beats, alt=alt, facts=facts, poster=poster)


def _growing(words: Words, content: Election) -> list[Beat]:
    forest, say, beats = content.forest, words.say, []
    times = forest.times[0]
    if forest.resamples:
        beats.append(
            Beat("draw", Play.draw_rows, say("draw" if forest.times.max() > 1 else "draw_once"), 3.6)
        )
    if missed := int(np.count_nonzero(times == 0)):
        beats.append(
            Beat("left-out", Play.step_aside, say("left_out", n=missed, total=len(times)), 1.6, hold=1)
        )
    for at, (name, offering) in enumerate(zip(("offer", "offer_again"), content.offerings, strict=False)):
        caption = say(name, n=int(offering.offered.sum()), total=len(offering.offered))
        beats.append(Beat(name.replace("_", "-"), Play.offer_features, caption, 2.8 - 0.4 * at, (at,)))
    return [*beats, Beat("trees", Play.line_up, say("differ"), 2.6)]


def _voting(words: Words, content: Election) -> list[Beat]:
    return [
        Beat("new-row", Play.send_row, words.say("send"), 2.6, hold=0.5),
        Beat("votes", Play.cast_votes, words.say("cast"), 2.0),
        Beat("result", Play.count_votes, content.outcome(words, content.forest.size), 2.6),
    ]
