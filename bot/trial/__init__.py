"""`underhive doctor --discord`: trying every kind of message against Discord itself."""
