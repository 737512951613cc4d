-- The present numbers of the steps that reviews name by key.
SELECT session_id, key, step FROM stored_steps
SEMI JOIN (
    SELECT d.session_id, unnest([details ->> '$.seen.keys[0]', details ->> '$.seen.keys[1]', cause_key]) AS key
    FROM review_decisions d JOIN reviews USING (incident_id)
) USING (session_id, key)
