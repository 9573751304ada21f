"""Who is in a campaign, and where it is played: seats, leavers, Arbitrators and the channel."""
