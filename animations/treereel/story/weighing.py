"""What weights, a median or a branch for each value change in the words of every visual."""

import math
from dataclasses import replace

import numpy as np

from treereel.cart import Rules, Samples
from treereel.story.messages import with_variants
from treereel.story.words import Words

MOST_FACTORS = 3  # class weights that a footnote lists


def suited_words(words: Words, train: Samples, rules: Rules) -> Words:
    """A message KEY gives way to KEY_if_weighted, KEY_if_median or KEY_if_each where that case holds."""
    if (weighed := rules.weigh(train)).weighted:
        typical = np.median(weighed.row_weights)  # of which two digits are printed
        words = replace(words, weight_decimals=max(1 - math.floor(math.log10(typical)), 0))
    cases = {
        "_if_weighted": words.weighted,
        "_if_median": rules.criterion == "absolute_error",
        "_if_each": rules.categories == "each" and any(train.categorical),
    }
    return with_variants(words, [case for case, holds in cases.items() if holds])


def by_weight(key: str, rows: Samples) -> str:
    """The message for a score on these rows. Their own weights count in it; class weights do not."""
    return f"{key}_by_weight" if rows.weighted else key


def weights_note(words: Words, train: Samples, rules: Rules) -> str:
    """For the footnote, since a dot is one row whatever it weighs."""
    notes = []
    if train.weighted:
        name = words.dataset.weighted_by
        notes.append(
            words.say("weighted_by", column=words.labels.get(name, name))
            if name
            else words.say("weighted_rows")
        )
    factors = rules.suited_to(train).class_weight
    if isinstance(factors, tuple) and set(factors) != {1}:
        listed = (
            words.say("class_factor", name=words.bare_class(at), factor=words.numbers.plain(factor))
            for at, factor in enumerate(factors)
        )
        few = len(factors) <= MOST_FACTORS
        notes.append(
            words.say("class_weights", factors=words.listing(listed))
            if few
            else words.say("weighted_classes")
        )
    return " · ".join(notes)
