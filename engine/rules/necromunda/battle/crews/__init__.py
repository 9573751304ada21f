"""Crews: each scenario's rule, dealing them, and what everyone may know of them."""
