"""Stand-ins for names that are too long to print whole in a tree. One cut short could be mistaken."""

from dataclasses import replace
from functools import partial
from itertools import count

from treereel.story.terms import Labelled
from treereel.story.words import Words

LONGEST = 30  # characters


def with_short_names(words: Words) -> tuple[Words, dict[str, str]]:
    """The words, and what each stand-in means: X1 for a feature, Y for the target, V1 for a value."""
    dataset = words.dataset
    names: list[tuple[Labelled, str, str]] = [(dataset.target.name, "Y", words.target)]
    names += [(one.name, f"X{at + 1}", words.feature(at)) for at, one in enumerate(dataset.features)]
    names = [name for name in names if len(name[2]) > LONGEST]
    numbers = count(1)
    for at, column in [(None, dataset.target), *enumerate(dataset.features)]:
        write = words.bare_class if at is None else partial(words.category, at)
        values = {name: write(code) for code, name in enumerate(column.categories or ())}
        if any(len(text) > LONGEST for text in values.values()):  # all of a column's, or none
            names += [((column.name, name), f"V{next(numbers)}", text) for name, text in values.items()]
    labels = {**words.labels, **{key: short for key, short, _ in names}}
    return replace(words, labels=labels), {short: text for _, short, text in names}
