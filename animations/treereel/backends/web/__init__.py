"""Marks as data that a browser paints, and the scripts that go with them."""
