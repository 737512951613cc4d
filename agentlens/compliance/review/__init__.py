"""What people decide about incidents."""
