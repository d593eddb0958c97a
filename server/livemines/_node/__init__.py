"""One server process: its sockets, its limits and its wiring."""
