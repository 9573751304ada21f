"""The Underhive Campaign alone: the draft, declarations, Heat, events, people, Downtime, titles and raids."""
