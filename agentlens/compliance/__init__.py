"""Audits, reviews, tamper evidence and erasure."""
