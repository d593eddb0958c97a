"""Starting games: solo, co-op and the daily board."""
