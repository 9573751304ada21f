"""The optional parts of a report: how each is asked, how it reads, and what it does."""
