"""The scene that plays a timeline, and its fast renderer. Only this package imports Manim."""

from treereel.backends.manim.ambient import import_manim

import_manim()
