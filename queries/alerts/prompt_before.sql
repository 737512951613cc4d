-- For the session $1 and the problem $2: the prompt version that its agent had before, the latest session with that
-- version, and in how many sessions of each of the two versions the problem occurs.
WITH own AS (
    SELECT prompt_version, agent FROM stored_sessions WHERE session_id = $1
), peers AS (
    SELECT
        session_id, s.prompt_version, started_at,
        session_id IN (
            SELECT session_id FROM stored_incidents WHERE signature = $2
                AND incident_id NOT IN (SELECT incident_id FROM review_decisions WHERE verdict = 'dismissed')
        ) AS hit
    FROM stored_sessions s JOIN own ON s.agent IS NOT DISTINCT FROM own.agent
    WHERE s.prompt_version IS NOT NULL
), versions AS (
    SELECT prompt_version, min(started_at) AS since, count(*) FILTER (hit) AS hits, count(*) AS sessions
    FROM peers GROUP BY prompt_version
)
SELECT p.prompt_version, p.session_id, earlier.hits, earlier.sessions, later.hits, later.sessions
FROM own
JOIN versions later USING (prompt_version)
JOIN peers p ON p.started_at < later.since
JOIN versions earlier ON earlier.prompt_version = p.prompt_version
ORDER BY p.started_at DESC, p.session_id LIMIT 1
