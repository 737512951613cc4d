"""Wire the stages for a scan."""
