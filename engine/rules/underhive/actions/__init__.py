"""The Action Phase: secret declarations, the reveal, and the order of play."""
