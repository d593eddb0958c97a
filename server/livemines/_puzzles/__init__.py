"""Rated puzzles, drills, a player's own mistakes, and Rush. All of it is kept in SQL."""
