-- The sessions that called each tool, and the shares that did so during an incident or failed.
WITH members AS (
    SELECT c.tool AS name, c.session_id, i.incident_id
    FROM steps c
    LEFT JOIN incidents i ON i.session_id = c.session_id AND c.step BETWEEN i.first_step AND i.last_step
    WHERE c.kind = 'tool_call' AND NOT c.copied
)
SELECT name AS tool, * EXCLUDE (name)
FROM incident_rates(members)
ORDER BY rate_at_least(with_incident, sessions) DESC, sessions DESC, name;
