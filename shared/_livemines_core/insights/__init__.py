"""Where a player's time goes and what ends their games, in one game and across many."""
