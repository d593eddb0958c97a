"""Recurring events and the bots' ladder."""
