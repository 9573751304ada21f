"""The real bot in a simulated Discord, behind a page on this machine, with scripted rivals."""
