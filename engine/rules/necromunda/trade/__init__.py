"""Buying, selling and hiring at the Trading Post, and deals between gangs."""
