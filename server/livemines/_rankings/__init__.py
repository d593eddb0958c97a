"""Leaderboards, histories and profiles."""
