"""True state from an export: read its rows, and lay them on the steps of their sessions."""
