"""People of Interest: meeting them, what they do for a gang, and losing them."""
