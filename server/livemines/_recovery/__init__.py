"""Keeping Redis and the database a pair: seeing that either has lost data, and mending Redis."""
