"""A Manim scene for each animation, in a module named after it. Only this package imports Manim."""

from treereel.scenes.studio.ambient import import_manim

import_manim()
