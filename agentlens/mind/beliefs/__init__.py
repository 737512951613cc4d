"""Check what the agent says against the facts. Without evidence either way, a claim stays unverified."""
