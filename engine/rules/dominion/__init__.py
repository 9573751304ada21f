"""The Dominion Campaign alone: its three phases, challenges, post-battle sequence and Triumphs."""
