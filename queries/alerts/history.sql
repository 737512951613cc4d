-- Stands before the queries of agentlens/rates/history.py. The first parameter is the least severity that counts.
WITH timed AS (
    -- A session without times is placed when it was first stored.
    SELECT session_id, prompt_version, model, agent, first_event, coalesce(started_at, stored_at) AS placed_at
    FROM stored_sessions s
    LEFT JOIN (
        SELECT thread, min(first_event) AS first_event, epoch_us(min(ingested_at)) AS stored_at
        FROM stored_extents GROUP BY thread
    ) e ON e.thread = s.unit
), placed AS (
    SELECT *, row_number() OVER (ORDER BY placed_at, first_event, session_id) - 1 AS position
    FROM timed
    -- The last 28 days. A clock that runs far ahead does not move them.
    WHERE placed_at >= least((SELECT max(placed_at) FROM timed), epoch_us(now())) - 28 * 86400e6
), counted AS (
    FROM incident_problems WHERE severity_rank(severity) >= severity_rank($1)
)
