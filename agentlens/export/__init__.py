"""Write stored sessions as logs that scan back to the same steps."""
