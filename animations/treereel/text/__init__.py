"""Languages, numbers, fonts, shaping and wrapping."""
