"""Reports for people who answer to an auditor."""
