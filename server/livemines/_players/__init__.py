"""Identity, names, export and deletion."""
