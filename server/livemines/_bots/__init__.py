"""The server's own bots."""
