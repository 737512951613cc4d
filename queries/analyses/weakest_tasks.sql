-- Task types by the share of their sessions that failed or had an incident, those with most evidence of it first.
WITH RECURSIVE family(root, session_id) AS (
    SELECT session_id, session_id FROM sessions WHERE parent_id IS NULL
    UNION
    SELECT root, s.session_id FROM family f JOIN sessions s ON s.parent_id = f.session_id
), troubles AS (
    SELECT root AS session_id, first(kind ORDER BY severity_rank(severity) DESC, incident_id) AS kind
    FROM family JOIN incidents USING (session_id)
    WHERE severity <> 'low'
    GROUP BY root
), counted AS (
    SELECT
        task_type,
        count(*) AS sessions,
        count(*) FILTER (outcome = 'failed') AS failed,
        count(kind) AS with_incident,
        count(*) FILTER (outcome = 'failed' OR kind IS NOT NULL) AS troubled,
        mode(kind ORDER BY kind) AS commonest_kind,
        first(session_id ORDER BY risk DESC, session_id) FILTER (outcome = 'failed' OR kind IS NOT NULL) AS example
    FROM tasks JOIN sessions USING (session_id) LEFT JOIN troubles USING (session_id)
    GROUP BY task_type
)
SELECT
    task_type, sessions, troubled, round(troubled / sessions, 2) AS rate,
    round(rate_at_least(troubled, sessions), 2) AS at_least, failed, with_incident, commonest_kind, example
FROM counted
ORDER BY at_least DESC, sessions DESC, task_type;
