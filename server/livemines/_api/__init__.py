"""The public data: the read-only HTTP API, and the dump."""
