"""Work beside the requests: the durable queue, supervised tasks and the solver pool."""
