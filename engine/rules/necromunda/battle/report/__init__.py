"""Reporting a battle, agreeing the report, and adding to it later."""
