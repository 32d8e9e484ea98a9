"""What all scenes are built on, and everything that touches the internals of Manim."""
