-- Stands before the queries of agentlens/rates/comparison.py. The parameters are the names of the base and of the new.
WITH sides AS (
    SELECT session_id, outcome, if({BY} = $1, 'base', 'new') AS side FROM sessions WHERE {BY} IN ($1, $2)
), counted AS (
    -- A model reads only some sessions, so what it raises would tilt a rate.
    SELECT side, session_id, incident_id, kind, severity, signature
    FROM incidents JOIN sides USING (session_id) LEFT JOIN review_decisions USING (incident_id, session_id)
    WHERE severity <> 'low' AND coalesce(verdict, '') <> 'dismissed' AND (basis = 'rule' OR verdict = 'confirmed')
)
