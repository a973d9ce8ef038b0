"""How processes reach each other: queued tasks, and news for sockets."""
