"""Sign and verify a store and its audits."""
