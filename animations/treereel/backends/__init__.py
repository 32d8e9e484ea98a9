"""What turns marks into pixels, vector files and other libraries' objects."""

COMMAND_PROCESS = "TREEREEL_COMMAND"  # set in the environment of the command, and so of its workers
