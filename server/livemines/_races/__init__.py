"""Races: seats, rounds and standings."""
