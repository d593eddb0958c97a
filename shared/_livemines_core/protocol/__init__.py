"""Every message, as a pydantic model, in a file for each subject."""
