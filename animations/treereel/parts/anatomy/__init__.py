"""The pieces of tree-anatomy."""
