"""Replays of ended games."""
