"""One server process: its sockets, HTTP, limits and wiring."""
