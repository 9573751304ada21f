"""A battle: its scenario, its card, the report, and what the report does to the books."""
