"""Reading rosters and price lists, and writing a roster sheet. Nothing here touches a campaign."""
