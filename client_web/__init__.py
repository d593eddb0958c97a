"""The web client, shipped as package data. Private."""
