"""One file that holds the private Redis and the SQLite archive, as they were at one moment."""
