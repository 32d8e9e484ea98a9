"""Reading English text: numbers to the digits that they show, names, and questions."""

import re

import numpy as np

from treereel.graphics.marks import labels, within

NUMBER = re.compile(r"(?<![\w.])(−?\d+(?:,\d{3})*)(?:\.(\d+))?(?:×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?(%)?")
LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
COMPARISONS = {"≤": np.less_equal, ">": np.greater, "≥": np.greater_equal, "=": np.equal}


class Number(float):
    """A printed number, which stands for all the values that round to it."""

    def __new__(cls, whole, decimals, power, percent):
        scale = 10.0 ** (int(power.translate(LOWERED) or 0) - 2 * len(percent))
        number = super().__new__(cls, float(f"{whole.translate(LOWERED)}.{decimals}0") * scale)
        number.slack = 0.5001 * scale / 10 ** len(decimals)
        return number

    def shows(self, value):
        return abs(self - value) <= self.slack


def numbers(text):
    return [Number(*parts) for parts in NUMBER.findall(text)]


def shows(text, *values):
    """The text's numbers are these, in this order."""
    found = numbers(text)
    return len(found) == len(values) and all(map(Number.shows, found, values))


def mentions(text, *values):
    return all(any(number.shows(value) for number in numbers(text)) for value in values)


def lines(marks, name=None):
    chosen = marks if name is None else within(marks, name)
    return [label.text.replace("\u00a0", " ") for label in labels(chosen) if label.text]


def text_of(marks, name=None):
    return " ".join(lines(marks, name))


def _squeezed(text):
    return re.sub(r"\s", "", text)


def stands_for(text, name):
    """Though it be wrapped, or shortened with an ellipsis."""
    return bool(re.fullmatch(".*".join(map(re.escape, _squeezed(text).split("…"))), _squeezed(name)))


def which(text, names):
    (found,) = [name for name in names if stands_for(text, name)]
    return found


def class_named(text, rows):
    """A class such as 0 or Yes may follow its column's name."""
    return rows.classes.index(which(text.rpartition(":")[2], rows.classes))


def predicts(text, rows, value):
    return class_named(text, rows) == value if rows.classes else shows(text, value)


def answer_yes(question, rows):
    """The column that a question asks about, and the rows that say yes. No blank passes a comparison."""
    name, sign, value = re.fullmatch(r"(.+?)([≤>≥=]|ismissing)(.*?)\??", _squeezed(question)).groups()
    column = which(name, rows.columns)
    if sign == "ismissing":
        return column, np.isnan(rows[column])
    names = rows.names.get(column)
    (value,) = [names.index(which(value, names))] if names else numbers(value)
    return column, COMPARISONS[sign](rows[column], float(value))


def answering(question, answer, rows):
    """The rows that take a branch such as 'Yes' or 'No or blank'."""
    column, yes = answer_yes(question, rows)
    word, _, blanks_too = answer.partition(" or ")
    chosen = {"Yes": yes, "No": ~yes}[word]
    return chosen if "missing" in question else np.where(np.isnan(rows[column]), bool(blanks_too), chosen)
