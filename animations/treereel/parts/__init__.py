"""The pieces of a picture, laid out as marks that a Manim scene or a matplotlib figure shows."""
