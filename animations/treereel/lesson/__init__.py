"""Several visuals as one story, with title cards and chapters."""
