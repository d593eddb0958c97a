"""Insights: where the time of a game went, and what a player would gain most from."""
