"""Opening a campaign with the house rules, and perhaps the gangs, of an earlier one."""
