-- Each prompt version's sessions, and the shares that had an incident or failed.
WITH members AS (
    SELECT prompt_version AS name, session_id, incident_id FROM sessions LEFT JOIN incidents USING (session_id)
)
SELECT name AS prompt_version, * EXCLUDE (name)
FROM incident_rates(members)
ORDER BY rate_at_least(with_incident, sessions) DESC, sessions DESC, name;
