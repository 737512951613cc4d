"""Reviews of incidents."""
