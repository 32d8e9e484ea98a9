"""What turns marks into pixels, vector files and other libraries' objects."""
