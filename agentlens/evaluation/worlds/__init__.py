"""Play an agent in a simulated world, and score it on what nobody told it."""
