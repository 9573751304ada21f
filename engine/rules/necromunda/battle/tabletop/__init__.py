"""A companion at the table: the round tracker, and the three supplements that it plays."""
