"""What each gang does after every battle."""
