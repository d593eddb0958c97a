"""What was found in each analysed game."""
