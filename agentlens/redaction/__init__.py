"""Replace secrets and personal details by stable placeholders. Nothing here does I/O."""
