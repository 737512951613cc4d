-- The sessions that no model has read.
SELECT session_id, steps FROM stored_sessions
ANTI JOIN (FROM stored_opinions WHERE tier = 'model') USING (session_id)
