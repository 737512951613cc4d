SELECT
    o.path AS source_path, count(DISTINCT s.session_id) AS sessions, o.consumed AS bytes, o.digest AS sha256,
    o.read_at, o.timezone
FROM stored_steps s
JOIN stored_events e USING (event_id)
JOIN stored_sources o USING (source_id)
WHERE s.session_id IN (SELECT session_id FROM covered)
GROUP BY o.source_id, o.path, o.consumed, o.digest, o.read_at, o.timezone
ORDER BY o.path, o.source_id
