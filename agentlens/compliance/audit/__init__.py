"""Audit reports and dossiers."""
