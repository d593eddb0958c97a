"""Ratings from quick matches."""
