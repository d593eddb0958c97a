"""Every message, as a pydantic model: `requests` come in and `replies` go out."""
