"""The panels of the threshold sweep."""
