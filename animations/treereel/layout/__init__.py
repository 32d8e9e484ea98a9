"""Geometry in canvas units, with y growing downwards. Nothing here draws."""
