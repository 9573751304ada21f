"""What an agreed report does to the books, and the record of it that a correction needs."""
