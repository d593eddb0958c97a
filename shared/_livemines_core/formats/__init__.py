"""Boards and replays as other programs write them."""
