"""Replays of ended games, their pointers, and their files."""
