"""Going back to an earlier game without bringing back, or giving away, a secret."""
