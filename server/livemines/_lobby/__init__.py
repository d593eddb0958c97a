"""Finding games to watch, and following a player."""
