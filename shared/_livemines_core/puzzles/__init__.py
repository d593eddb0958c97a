"""Positions to solve: making them, judging answers, and choosing what comes next."""
