"""A club's rules: its calendar, its tables and its handicaps."""
