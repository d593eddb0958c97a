"""How a command fails."""


class CommandFailed(Exception):
    """Something that the user has to fix. The command prints the message, and no traceback."""
