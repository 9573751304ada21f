"""Horrors of the Underhive: a wandering monster, in any battle."""
