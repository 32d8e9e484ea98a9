"""Printable exercises on a few rows of a table, and their answer key."""
