-- For each session, the first of its unit. A unit's name can change as it grows; who came first cannot.
SELECT session_id, first_value(session_id) OVER (PARTITION BY unit ORDER BY arrival NULLS LAST, session_id)
FROM stored_sessions
LEFT JOIN (SELECT session_id, min(event_id) AS arrival FROM stored_steps GROUP BY 1) USING (session_id)
