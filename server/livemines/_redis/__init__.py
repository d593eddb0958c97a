"""Speaking to Redis: batching, topology, pub/sub, the clock and the private server."""
