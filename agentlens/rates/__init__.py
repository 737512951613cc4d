"""How often problems occur, and whether a difference is more than chance."""
