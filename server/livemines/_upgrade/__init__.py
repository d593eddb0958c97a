"""Moving what the releases kept in Redis into the database. It reads formats 1 and 2."""
