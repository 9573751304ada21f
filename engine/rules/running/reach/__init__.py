"""Reaching people: by DM or by mention, with a nudge, and through the Arbitrator when all else fails."""
