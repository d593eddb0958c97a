"""Minesweeper, live. `livemines.client` is the only public module."""
