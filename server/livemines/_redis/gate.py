"""What keeps a node from using a Redis that has lost some of its data."""

import asyncio
from dataclasses import dataclass

_SHUT = 2**53


@dataclass
class Link:
    """One connection to one primary. What answers on a new one may be an older Redis."""

    checked: bool = False


class Gate:
    """Redis runs a batch only if its epoch is at least the one that the batch asks for."""

    def __init__(self) -> None:
        self.epoch = 0  # The highest that this node knows Redis to have had. 0 lets all through.
        self.in_doubt = asyncio.Event()

    def least_epoch(self, link: Link) -> int:
        return self.epoch if link.checked or not self.epoch else _SHUT
