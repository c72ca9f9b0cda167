"""Live updates: a notification wakes readers, who read the log after their cursor."""
