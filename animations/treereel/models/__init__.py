"""Fitted scikit-learn models, as our trees over the author's own columns."""

from treereel.models.fitted_table import FittedDataset, GivenRows, load_fitted

__all__ = ["FittedDataset", "GivenRows", "load_fitted"]
