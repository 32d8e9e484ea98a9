"""Marks, and the geometry, scales, colours and themes that they are made from."""
