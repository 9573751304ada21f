"""What every club needs: membership, pace, overrides, corrections and undo."""
