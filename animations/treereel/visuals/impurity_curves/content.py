"""What impurity-curves's story hands to its drawing."""

MEASURES = ("entropy", "gini")
