"""Territories, events, house rules, resources, items and scenarios of a campaign's own making."""
