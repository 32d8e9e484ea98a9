"""Test rows that were saved apart from the training rows are read as those are."""

import numpy as np
import pytest

from treereel.data import load_table
from treereel.errors import InputError


def both(tmp_path, train, test):
    paths = tmp_path / "train.csv", tmp_path / "test.csv"
    for path, text in zip(paths, (train, test), strict=True):
        path.write_text("x,y\n" + text.replace(" ", "\n"), encoding="utf-8")
    return load_table(paths[0], target="y", test=(paths[1], "y"))


@pytest.mark.parametrize(
    ("train", "test"),
    [
        ('1.100,a 4.500,b "1.200,5",a 980,b', "1.100,a 4.500,b"),
        ("01067,a 10115,b 01067,a 10115,b", "1067,a 10115,b"),
        ("2,a 4,b 2,a 4,b more,b more,b", "2.0,a 4.0,b"),
        ("1,<=50K 8,>50K 3,<=50K", "1,<=50K. 8,>50K."),
        ("1,TRUE 8,FALSE 3,TRUE", "1,1 8,0"),
        ("$1,a $8,b $3,a", "1,a 8,b"),
    ],
    ids=["decimal comma", "lost zero", "floats", "full stops", "truth values", "currency"],
)
def test_the_same_rows_written_another_way(tmp_path, train, test):
    dataset = both(tmp_path, train, test)
    assert dataset.x[-2:].tolist() == dataset.x[:2].tolist()
    assert dataset.y[-2:].tolist() == dataset.y[:2].tolist()


def test_fractions_are_not_percentages(tmp_path):
    with pytest.raises(InputError, match="'x' has no unit, but '%' in the training rows"):
        both(tmp_path, "10%,a 80%,b 20%,a", "0.1,a 0.8,b")


@pytest.mark.parametrize("train", ["1,a 8,b 3,a", "p,a q,b p,a"])
def test_a_feature_may_be_blank_in_every_test_row(tmp_path, train):
    assert np.isnan(both(tmp_path, train, ",a ,b ,a").x[-3:]).all()


def test_a_class_that_only_test_rows_have_gets_a_notice(tmp_path):
    dataset = both(tmp_path, "1,a 8,b 3,a", "1,a 8,c")
    assert "In the test rows: No training row has the class 'c'." in dataset.notices
