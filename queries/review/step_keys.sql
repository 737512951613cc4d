-- The keys of a session's steps, in order.
SELECT key FROM stored_steps WHERE session_id = ? ORDER BY step
