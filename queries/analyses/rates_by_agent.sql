-- The sessions in which each agent took part, and the shares in which it caused an incident or that failed.
WITH members AS (
    SELECT agent AS name, session_id, NULL AS incident_id FROM sessions
    UNION ALL
    SELECT agent, session_id, NULL FROM steps WHERE kind IN ('thought', 'say', 'tool_call') AND agent IS NOT NULL
    UNION ALL
    SELECT agent, session_id, incident_id FROM incidents
)
SELECT name AS agent, * EXCLUDE (name)
FROM incident_rates(members)
ORDER BY rate_at_least(with_incident, sessions) DESC, sessions DESC, name;
