-- Each verdict's steps as the reviewer saw them: those that an incident gained later were confirmed by nobody.
WITH seen AS (
    SELECT d.session_id, incident_id, verdict, details -> 'seen' AS seen
    FROM review_decisions d JOIN reviews r USING (incident_id)
    WHERE r.review_id = d.verdict_review_id
)
SELECT v.session_id, incident_id, verdict, i.basis,
    coalesce(a.step, (seen ->> '$.steps[0]')::BIGINT), coalesce(b.step, (seen ->> '$.steps[1]')::BIGINT),
    i.first_step, i.last_step
FROM seen v
LEFT JOIN incidents i USING (incident_id)
LEFT JOIN stored_steps a ON a.session_id = v.session_id AND a.key = (seen ->> '$.keys[0]')
LEFT JOIN stored_steps b ON b.session_id = v.session_id AND b.key = (seen ->> '$.keys[1]')
ORDER BY i.basis DESC, incident_id
