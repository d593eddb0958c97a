"""What subjects answer requests with: visitors, handlers and subscriptions."""
