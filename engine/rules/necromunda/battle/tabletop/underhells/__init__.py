"""The Underhells: one gang against the Malstrain."""
