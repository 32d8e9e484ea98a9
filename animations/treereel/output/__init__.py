"""From a story to files."""
