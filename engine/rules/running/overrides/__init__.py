"""What an Arbitrator may change. Each override is announced with who, what and why."""
