"""Putting the columns that get_dummies made, Sex_female and Sex_male, back together as Sex."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from treereel.data import Column
from treereel.data.dataset import UNNAMED_CATEGORY
from treereel.data.names import listed, quoted
from treereel.models.features import Feature, Inputs

# "is_open", "has_garden" and "adult_male" are flags in their own right.
_NOT_COLUMNS = re.compile("is|has|have|had|was|can|did|does|in|on|no|not|with|n|num|adult", re.IGNORECASE)
_USUAL_VALUES = ("_male", "_female", "_m", "_yes")
_BLANK = "nan"  # what dummy_na calls its column


def join_dummies(inputs: Inputs) -> Inputs:
    groups = _groups(inputs.features)
    first_of = {at: members[0] for members in groups.values() for at in members}
    prefixes = {members[0]: prefix for prefix, members in groups.items()}
    features: list[Feature] = []
    position: dict[int, int] = {}
    for at, feature in enumerate(inputs.features):
        if first_of.get(at, at) == at:
            position[at] = len(features)
            prefix = prefixes.get(at)
            members = [inputs.features[member] for member in groups.get(prefix or "", ())]
            features.append(_joined(prefix, members) if prefix else feature)
    guessed = [inputs.features[members[0]].column.name for members in groups.values() if len(members) == 1]
    notices = [f"Read {listed([*map(quoted, guessed)])} as made by get_dummies. If not, rename it."] * bool(
        guessed
    )
    return replace(
        inputs,
        notices=inputs.notices + notices,
        features=features,
        sources=[position[first_of.get(at, at)] for at in inputs.sources],
    )


def _groups(features: list[Feature]) -> dict[str, list[int]]:
    """Columns of 0 and 1 that share the start of their name, and of which no row has two.

    A column alone is what drop_first leaves of two values. It must stand where get_dummies puts its columns,
    at the end, and look like its work: of True and False, beside other such columns, or a usual value.
    """
    flags = [at for at, feature in enumerate(features) if _is_flag(feature)]
    sharing: dict[str, list[int]] = defaultdict(list)
    for at in flags:
        name = features[at].column.name
        for cut in (cut for cut in range(1, len(name) - 1) if name[cut] == "_"):
            sharing[name[:cut]].append(at)
    names = {feature.column.name for feature in features}
    groups: dict[str, list[int]] = {}
    taken: set[int] = set()
    # The most columns first; then the longest name for several ("home_type"), and the last "_" for one.
    for prefix, members in sorted(sharing.items(), key=lambda item: (-len(item[1]), -len(item[0]))):
        if prefix in names or _NOT_COLUMNS.fullmatch(prefix) or taken.intersection(members):
            continue
        at_the_end = all(
            at in flags and "_" in features[at].column.name for at in range(members[0], len(features))
        )
        first = features[members[0]].column
        looks_made = (
            first.categories is not None or bool(groups) or first.name.lower().endswith(_USUAL_VALUES)
        )
        exclusive = np.sum([_is_set(features[at]) for at in members], axis=0).max() <= 1
        if exclusive and (len(members) > 1 or (at_the_end and looks_made)):
            groups[prefix] = members
            taken.update(members)
    return groups


def _is_flag(feature: Feature) -> bool:
    if feature.column.categories is not None:
        return set(feature.column.categories) <= {"False", "True"} and not len(feature.blank_rows)
    return bool(np.isin(feature.values, (0, 1)).all())


def _is_set(feature: Feature) -> np.ndarray[tuple[int], np.dtype[np.bool_]]:
    categories = feature.column.categories
    is_true = np.array([False, True] if categories is None else [name == "True" for name in categories])
    return is_true[feature.values.astype(np.intp)]


def _joined(prefix: str, members: list[Feature]) -> Feature:
    categories: list[str] = []
    codes = np.full(len(members[0].values), -1.0)
    for member in members:
        name, rows = member.column.name[len(prefix) + 1 :], _is_set(member)
        codes[rows] = np.nan if name == _BLANK else len(categories)
        categories += [name] if name != _BLANK and rows.any() else []
    if (codes < 0).any():  # the value that drop_first left out, or a blank
        codes[codes < 0] = len(categories)
        categories.append(UNNAMED_CATEGORY)
    return Feature(Column(prefix, tuple(categories)), codes)
