"""The measurements. Each takes a fresh lab and yields its figures."""
