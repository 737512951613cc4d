"""The theory-of-mind pass: what the agent believed, wanted, intended and knew at each step."""
