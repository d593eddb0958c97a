"""Quick match: seeking an opponent, challenges and reactions."""
