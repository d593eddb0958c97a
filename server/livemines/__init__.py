"""Minesweeper, live. The public modules are `livemines.client` and `livemines.gym`."""
