-- The reviews of some incidents, in order.
SELECT r.incident_id, reviewed_at, reviewer, action, note, s.step, details
FROM reviews r
LEFT JOIN stored_steps s ON s.session_id = r.session_id AND s.key = (details ->> 'cause_key')
WHERE r.incident_id IN {LIST} ORDER BY review_id
