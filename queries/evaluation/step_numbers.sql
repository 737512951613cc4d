-- The present numbers of the steps that labels name by key.
SELECT session_id, key, step FROM stored_steps WHERE session_id IN {LIST} AND key IN {LIST}
