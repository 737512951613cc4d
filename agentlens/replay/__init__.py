"""Walk through a session step by step, with the mind of its agent beside it."""
