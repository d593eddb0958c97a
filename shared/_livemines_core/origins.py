"""Telling the site's own page from another site's."""


def is_same_origin(origin: str, host: str) -> bool:
    """Whether a page is calling the host that served it. A proxy may have ended the TLS."""
    return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")
