"""Execute and time: each part runs in a worker process of its own."""
