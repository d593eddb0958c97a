"""Clubs: a league among friends, played whenever each has time."""
