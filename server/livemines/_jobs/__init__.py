"""Work beside the requests: the durable queue and the solver pool."""
