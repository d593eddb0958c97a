"""The SQL database, which is the record of everything that lasts."""
