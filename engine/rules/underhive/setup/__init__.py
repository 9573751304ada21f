"""From an empty channel to the first cycle."""
