"""Hints, reviews and drills."""
