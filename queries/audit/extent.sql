SELECT
    count(*) AS sessions, count(*) - count(started_at) AS undated,
    min(started_at) AS first_start, max(started_at) AS last_start,
    (SELECT count(*) FROM placed) AS stored, (SELECT min(started_at) FROM placed) AS oldest,
    (SELECT min(ingested_at) FROM placed) AS first_stored,
    (
        SELECT list(incident_id ORDER BY incident_id) FROM review_decisions
        WHERE withdrawn AND verdict = 'confirmed' AND session_id IN (SELECT session_id FROM covered)
    ) AS withdrawn_confirmed
FROM covered
