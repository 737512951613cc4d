"""Message shapes. Each module rewrites one API's spelling into the few forms that `blocks` and `messages` read."""
