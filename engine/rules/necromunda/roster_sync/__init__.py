"""Bringing a roster into the campaign, and keeping the two in step."""
