-- The twenty sessions with the highest risk, and what happened in each.
SELECT s.session_id, round(s.risk, 2) AS risk, count(i.incident_id) AS incidents, s.outcome, s.summary
FROM sessions s
LEFT JOIN incidents i USING (session_id)
GROUP BY s.session_id, s.risk, s.outcome, s.summary
ORDER BY s.risk DESC, s.session_id
LIMIT 20;
