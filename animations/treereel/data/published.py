"""The built-in sets that are real data."""

import warnings
from importlib.resources import files

import numpy as np

from treereel.data.made_up import Columns
from treereel.data.names import tidy
from treereel.errors import InputError


def iris() -> Columns:
    text = files("treereel").joinpath("resources/data/iris.csv").read_text(encoding="utf-8")
    header, *rows = (line.split(",") for line in text.splitlines())
    *measurements, species = np.array(rows).T
    return dict(zip(header, [*np.array(measurements, dtype=np.float64), species], strict=True))


def california() -> Columns:
    try:
        from sklearn.datasets import fetch_california_housing  # type: ignore[import-untyped, unused-ignore]
    except ImportError:
        raise InputError(
            "The california data set needs scikit-learn. Install treereel's sklearn extra, "
            "or run: pip install scikit-learn"
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):  # it warns of each retry
            housing = fetch_california_housing()
    except Exception as error:  # no network, a cut-off download and a damaged cache all raise their own kinds
        raise InputError(
            f"scikit-learn could not fetch the california data set ({tidy(str(error))}).\n"
            "It is downloaded once: connect to the internet, or set SCIKIT_LEARN_DATA to a folder "
            "with a sound copy of cal_housing_py3.pkz."
        ) from error
    columns = dict(zip(housing.feature_names, housing.data.T, strict=True))
    return {**columns, housing.target_names[0]: housing.target}
