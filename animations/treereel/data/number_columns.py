"""Reading a column as numbers, or finding that it is text."""

import math
import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from treereel.data.cells import Cell, Numbers, Positions, factorize, is_blank_among_numbers, is_date
from treereel.data.decimal_mark import DecimalMark, proven_mark
from treereel.data.names import fold, quoted
from treereel.data.numerals import Numeral, is_optional_unit, read_numeral
from treereel.errors import InputError

Complaint = Callable[[int, str], InputError]  # from a row's position and the problem

_WITH_SUFFIX = re.compile(r"\W{0,2}\d[\d.,]* ?([^\W\d]{1,9})\.?")
_MARK_NAMES = {".": "point", ",": "comma"}


def read_numbers(
    cells: list[Cell], marks: DecimalMark, complain: Complaint, *, labels: bool
) -> Numbers | None:
    """The numbers, with NaN for blanks, or None for text. With `labels`, a mixture of both is text."""
    if not any(isinstance(cell, str) and cell for cell in cells[:100]):  # from a workbook or a frame
        if str not in set(map(type, cells)):
            return np.array(cells, dtype=np.float64)
        if not any(isinstance(cell, str) and cell for cell in cells):
            return np.array([np.nan if cell == "" else cell for cell in cells], dtype=np.float64)
    if len(few := set(cells)) <= 100 and not any(map(_may_be_number, few)):
        return None
    distinct, codes = factorize(cells)
    values = np.full(len(distinct), np.nan)
    numerals: dict[int, Numeral] = {}
    words: list[int] = []
    for at, cell in enumerate(distinct):
        if not isinstance(cell, str):
            values[at] = cell
        elif (numeral := read_numeral(cell)) is not None:
            numerals[at] = numeral
        elif not is_blank_among_numbers(cell):
            words.append(at)
            if len(words) > 100 and len(words) > at / 2:  # spares reading a million names
                return None

    def refuse(at: int, problem: str) -> InputError:
        return complain(int(np.argmax(codes == at)), f"{quoted(distinct[at])} {problem}")

    numbers = [*numerals, *np.flatnonzero(~np.isnan(values)).tolist()]
    if not numbers:
        return None
    if words:
        if labels or _is_scale(codes, numbers, words):
            return None
        _refuse_magnitudes(distinct, words, refuse)
        if _is_text(codes, numbers, words):
            return None
        raise refuse(
            words[0],
            "is not a number, unlike the rest of the column. Correct it or empty the cell, "
            "or read the column as labels with --category.",
        )
    if not all(numeral.known_unit for numeral in numerals.values()) and _are_phrases(distinct, numerals):
        if not labels and not all(numeral.unit for numeral in numerals.values()):
            _refuse_magnitudes(distinct, [at for at in numerals if numerals[at].unit], refuse)
        return None
    _check_units(numerals, len(numbers), refuse)
    mark = _choose_mark(numerals, marks, refuse)
    values[list(numerals)] = [
        numeral.point if mark == "." else numeral.comma for numeral in numerals.values()
    ]
    return values[codes]


def _may_be_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or any(map(str.isdigit, cell))


def _is_scale(codes: Positions, numbers: list[int], words: list[int]) -> bool:
    """Whether the column is a few steps such as 2, 4 and "more", all in regular use."""
    counts = np.bincount(codes)
    in_use = counts[words].min() > 1 and counts[numbers].sum() >= 2 * len(numbers)
    return bool(in_use and len(numbers) + len(words) <= 10)


def _is_text(codes: Positions, numbers: list[int], words: list[int]) -> bool:
    """Whether a column with both numbers and words is text, as opposed to numbers with a slip in them."""
    counts = np.bincount(codes)
    number_rows, word_rows = counts[numbers].sum(), counts[words].sum()
    are_codes = len(words) > 10 and word_rows > number_rows / 10  # such as ticket numbers
    return bool(are_codes or (len(words) >= len(numbers) and word_rows > number_rows))


def _refuse_magnitudes(
    distinct: list[Cell], odd: list[int], refuse: Callable[[int, str], InputError]
) -> None:
    """Plain numbers beside 2K, 3 Mio. or 4万 are quantities on several scales, however many there are."""
    found = [_WITH_SUFFIX.fullmatch(fold(str(distinct[at]))) for at in odd]
    if all(found) and len({match[1] for match in found if match}) <= 3:
        raise refuse(
            odd[0],
            "is not a plain number, unlike others in the column. Write them all the same way, "
            "or read them as labels with --category.",
        )


def _are_phrases(distinct: list[Cell], numerals: dict[int, Numeral]) -> bool:
    """Whether the words after the numbers make dates or addresses of them, in place of being one unit."""
    units = {fold(numeral.unit).removesuffix("s") for numeral in numerals.values()}
    if all(is_date(str(distinct[at])) for at in numerals):
        return True
    return len(units - {""}) > 1 and not any(numeral.known_unit for numeral in numerals.values())


def _check_units(
    numerals: dict[int, Numeral], n_numbers: int, refuse: Callable[[int, str], InputError]
) -> None:
    spellings = {numeral.unit: at for at, numeral in reversed(numerals.items()) if numeral.unit}
    units = {fold(unit).removesuffix("s"): at for unit, at in spellings.items()}
    if len(units) > 1:
        first, second = sorted(units.values())[:2]
        raise refuse(second, f"is not in {quoted(numerals[first].unit)} like the rows above. Use one unit.")
    if not units:
        return
    (at,) = units.values()
    bare = n_numbers - sum(bool(numeral.unit) or numeral.point == 0 for numeral in numerals.values())
    # 0.5 beside 50% may be either a half or half a percent, and 900 beside 2 kg may be grams.
    if bare and not is_optional_unit(numerals[at].unit):
        raise refuse(
            at, f"has {quoted(numerals[at].unit)} but other rows do not. Write them all the same way."
        )


def _choose_mark(
    numerals: dict[int, Numeral], marks: DecimalMark, refuse: Callable[[int, str], InputError]
) -> str:
    proofs = {at: mark for at, numeral in numerals.items() if (mark := proven_mark(numeral))}
    if mark := marks.option or next((mark for mark, _ in Counter(proofs.values()).most_common(1)), None):
        if (odd := next((at for at in proofs if proofs[at] != mark), None)) is not None:
            reason = "--decimal asks for" if marks.option else "the rest of the column has"
            fix = "Correct it, or change --decimal." if marks.option else "Write them all the same way."
            raise refuse(odd, f"does not fit the decimal {_MARK_NAMES[mark]} that {reason}. {fix}")
        return mark
    doubtful = [at for at, numeral in numerals.items() if not math.isclose(numeral.point, numeral.comma)]
    if not doubtful:
        return "."
    written = "," if any(abs(numerals[at].point) > abs(numerals[at].comma) for at in doubtful) else "."
    if mark := marks.settle(written, numerals.values()):
        return mark
    first = numerals[doubtful[0]]
    raise refuse(
        doubtful[0],
        f"could be {first.point:g} or {first.comma:g}. "
        "Add --decimal . for the first, or --decimal , for the second.",
    )
