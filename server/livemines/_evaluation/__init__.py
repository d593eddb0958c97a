"""Scoring a solver on seeded boards. It loads none of the server."""
