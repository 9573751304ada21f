"""Games outside any campaign. Their sides are only names, and a finished one leaves the state."""
