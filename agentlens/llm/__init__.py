"""The model tiers: requests to a model, and validation of its replies."""
