"""Links worth sending: their previews, and challenges to friends."""
