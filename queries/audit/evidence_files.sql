-- The logs and exports of true state behind one session.
SELECT path, digest, consumed, timezone FROM stored_sources
WHERE source_id IN (SELECT source_id FROM stored_steps JOIN stored_events USING (event_id) WHERE session_id = $1)
UNION ALL
SELECT path, digest, NULL, NULL FROM stored_truth_files
WHERE path IN (SELECT path FROM stored_truth WHERE session_id = $1)
ORDER BY 1, 2
