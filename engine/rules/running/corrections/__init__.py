"""Correcting a finished battle, days later, without undoing anyone else's play."""
