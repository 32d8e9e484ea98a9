"""Reading Weka's ARFF files with SciPy. Only imported when one is opened."""

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

from scipy.io import arff

from treereel.data.delimited import open_text
from treereel.data.memory import read_memory
from treereel.data.names import quoted
from treereel.data.table import Table, check_size
from treereel.errors import InputError

# SciPy garbles quoted and non-ASCII words and trips over comments and spaces, so it is shown none of them.
_AWKWARD = re.compile(
    r"""(?P<quote>['"])(?P<text>(?:\\.|(?!(?P=quote))[^\\\n])*)(?P=quote)"""
    r"|(?P<comment>%.*)|(?<![^\s,{}])[^\s,{}%]*[^\x00-\x7f][^\s,{}%]*"
)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def read_arff(path: Path, encoding: str | None) -> Table:
    with open_text(path, encoding) as file:
        text, words = _with_stand_ins("\n".join(file.read().splitlines()))
    attributes = len(re.findall(r"(?im)^@attribute", text))
    check_size(str(path), text.count("\n") - attributes - 2, attributes)
    if re.search(r"(?im)^@attribute\s+\S+\s+(?:string|relational)|^\{", text):
        raise InputError(
            f"{path} has sparse rows or a string or relational attribute, which cannot be read. "
            "Save it from Weka as CSV."
        )
    # SciPy would drop a row's surplus values without a word.
    for number, row in enumerate(re.split(r"(?im)^@data\n", text, maxsplit=1)[-1].splitlines(), 1):
        if attributes and row[0] != "@" and (count := len(re.split("[,\t]", row))) != attributes:
            raise InputError(
                f"{path}, row {number} of the data has {count} values for {attributes} attributes. Mend it."
            )
    cell_limit = csv.field_size_limit()
    try:
        records, meta = arff.loadarff(io.StringIO(text))
    except (arff.ArffError, ValueError, IndexError, StopIteration, csv.Error) as error:
        cause = re.sub(r"_word\d+_", lambda found: words.get(found[0], ""), str(error)) or "no @data line"
        raise InputError(
            f"{path} is not valid ARFF: {quoted(cause)}. Mend it, or save it from Weka as CSV."
        ) from None
    finally:
        csv.field_size_limit(cell_limit)  # SciPy lifts it for the whole process
    if not len(records):
        raise InputError(f"{path} has attributes but no rows under @data.")
    columns = {}
    for name, kind in zip(meta.names(), meta.types(), strict=True):
        values = records[name]
        if kind == "nominal":
            values = [words.get(word, word) for word in values.astype(str).tolist()]
        columns[words.get(name, name)] = values
    table, _ = read_memory(columns, None)
    nominal = {at for at, kind in enumerate(meta.types()) if kind == "nominal"}
    return replace(table, source=str(path), categorical=nominal)


def _with_stand_ins(text: str) -> tuple[str, dict[str, str]]:
    """The text with a plain word for each awkward one, and what each stands for."""
    stand_ins: dict[str, str] = {}

    def plain(found: re.Match[str]) -> str:
        if found["comment"]:
            return ""
        word = found[0]
        if found["quote"]:
            word = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), found["text"])
        # A date and its format must reach SciPy as they are, but for their spaces.
        if re.fullmatch(r"\d+[-/.]\d+[-/.]\d+ [\d:]+|[yMd/.-]+ [Hms:]+", word):
            word = word.replace(" ", "T")
        is_plain = re.fullmatch(r"[-+.:/\w]+", word, re.ASCII)
        return word if is_plain else stand_ins.setdefault(word, f"_word{len(stand_ins)}_")

    lines = (re.sub(r"\s*,\s*", ",", line.strip()) for line in _AWKWARD.sub(plain, text).split("\n"))
    text = "\n".join(filter(None, lines))
    text = re.sub(r"(?im)^(@attribute\s+[^\s{]+)\s*\{\s*(.*?)\s*\}", r"\1 {\2}", text)
    return text + "\n", {stand_in: word for word, stand_in in stand_ins.items()}
