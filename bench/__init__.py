"""Speed and memory, each against a baseline from the same run: `./run python -m bench`."""
