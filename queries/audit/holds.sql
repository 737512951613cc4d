SELECT session_id, placed_by, placed_at, reason FROM holds ORDER BY placed_at DESC, session_id
