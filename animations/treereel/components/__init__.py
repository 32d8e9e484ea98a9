"""Pieces of pictures that two or more visuals use, as marks."""
