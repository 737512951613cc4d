-- Stands before the queries of agentlens/rates/comparison.py. The parameters are the names of the base and of the new,
-- then JSON lists of the digests of settings without policies, and without expectations.
WITH sides AS (
    SELECT session_id, outcome, if({BY} = $1, 'base', 'new') AS side FROM sessions WHERE {BY} IN ($1, $2)
), digests AS (
    SELECT session_id, split_part(analysed_with, ':', 2) AS digest FROM stored_sessions
), unchecked AS (
    SELECT session_id, kind FROM skipped_checks
    UNION ALL
    SELECT session_id, 'policy_violation' FROM digests WHERE list_contains(from_json($3, '["VARCHAR"]'), digest)
    UNION ALL
    SELECT session_id, 'missed_expectation' FROM digests WHERE list_contains(from_json($4, '["VARCHAR"]'), digest)
), counted AS (
    -- A model reads only some sessions, so what it raises would tilt a rate.
    SELECT side, session_id, incident_id, kind, severity, signature
    FROM incidents JOIN sides USING (session_id) LEFT JOIN review_decisions USING (incident_id, session_id)
    WHERE severity <> 'low' AND coalesce(verdict, '') <> 'dismissed' AND (basis = 'rule' OR verdict = 'confirmed')
)
