"""Rolling on tables, and the one interpreter of what their rows say."""
