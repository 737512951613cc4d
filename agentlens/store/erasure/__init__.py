"""Find the rows that an erasure takes, and write the store anew without them."""
