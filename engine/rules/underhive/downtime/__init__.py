"""The seven Downtime actions, each with the bonus that Develop gives it."""
