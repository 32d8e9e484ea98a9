"""Built-in data sets and authors' own tables, made ready for the engine."""

from treereel.data.builtin import DATASETS, load_builtin
from treereel.data.cells import is_blank
from treereel.data.dataset import Column, Dataset
from treereel.data.loading import load_table
from treereel.data.names import match_name
from treereel.data.numerals import parse_number

__all__ = [
    "DATASETS",
    "Column",
    "Dataset",
    "is_blank",
    "load_builtin",
    "load_table",
    "match_name",
    "parse_number",
]
