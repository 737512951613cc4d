"""The model tiers: what is asked of a model, and how much of its answer is believed."""
