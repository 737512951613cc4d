-- Stands before the queries of agentlens/rates/comparison.py. The parameters are the names of the base and of the new,
-- and a JSON list of "kind digest" for the settings that have no rule of a kind.
WITH sides AS (
    SELECT session_id, outcome, if({BY} = $1, 'base', 'new') AS side FROM sessions WHERE {BY} IN ($1, $2)
), unchecked AS (
    SELECT session_id, kind FROM skipped_checks
    UNION ALL
    SELECT session_id, split_part(pair, ' ', 1)
    FROM stored_sessions JOIN unnest(from_json($3, '["VARCHAR"]')) AS without_rules(pair)
        ON split_part(analysed_with, ':', 2) = split_part(pair, ' ', 2)
), counted AS (
    -- A model reads only some sessions, so what it raises would tilt a rate.
    SELECT side, session_id, incident_id, kind, severity, signature
    FROM incidents JOIN sides USING (session_id) LEFT JOIN review_decisions USING (incident_id, session_id)
    WHERE severity <> 'low' AND coalesce(verdict, '') <> 'dismissed' AND (basis = 'rule' OR verdict = 'confirmed')
)
