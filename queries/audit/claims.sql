-- For each listed session, the status of each claim in the agent's own words. Copied history is another session's.
SELECT session_id, list(m.status)
FROM stored_mind m
JOIN stored_steps s USING (session_id, step)
WHERE session_id IN {LIST} AND facet = 'belief' AND basis = 'recorded' AND m.status IS NOT NULL AND NOT copied
GROUP BY session_id
