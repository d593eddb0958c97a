"""What a node asks a worker to draw. Only the worker then loads Pillow."""

from .card import Card


def draw_card(card: Card) -> bytes:
    """As a PNG."""
    from .picture import draw

    return draw(card)
