"""A gang's books, fighters and territories, and what bends the rules for it."""
