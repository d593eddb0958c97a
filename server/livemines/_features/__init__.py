"""What players can do, written against the store and free of sockets."""
