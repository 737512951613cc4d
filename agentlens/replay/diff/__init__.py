"""Compare a failed session with a good one on the same task."""
