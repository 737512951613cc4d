"""The logs of coding agents that one module each can read."""
