"""What became of the evidence: signing, verifying and erasing."""
