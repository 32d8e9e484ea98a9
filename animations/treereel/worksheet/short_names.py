"""Stand-ins for names that are too long to print whole in a tree. One cut short could be mistaken."""

from dataclasses import replace

from treereel.story.words import Labelled, Words

LONGEST = 36  # characters


def with_short_names(words: Words) -> tuple[Words, dict[str, str]]:
    """The words, and what each stand-in means: X1 for a feature, Y for the target, V1 for a value."""
    dataset = words.dataset
    names: list[tuple[Labelled, str, str]] = [(dataset.target.name, "Y", words.target)]
    names += [(one.name, f"X{at + 1}", words.feature(at)) for at, one in enumerate(dataset.features)]
    values = [
        ((dataset.target.name, name), words.bare_class(at)) for at, name in enumerate(dataset.classes or ())
    ]
    values += [
        ((column.name, name), words.category(at, code))
        for at, column in enumerate(dataset.features)
        for code, name in enumerate(column.categories or ())
    ]
    long_values = (value for value in values if len(value[1]) > LONGEST)
    names += [(key, f"V{number}", text) for number, (key, text) in enumerate(long_values, 1)]
    names = [name for name in names if len(name[2]) > LONGEST]
    labels = {**words.labels, **{key: short for key, short, _ in names}}
    return replace(words, labels=labels), {short: text for _, short, text in names}
