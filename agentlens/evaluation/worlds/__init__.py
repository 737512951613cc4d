"""Run an agent in a simulated world, and score it on unspoken expectations."""
