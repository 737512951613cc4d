-- Problems that are new in the logs' latest week, day or hour, or at least twice as common there as before.
WITH period AS (
    SELECT max(ended_at) - CASE
        WHEN max(ended_at) - min(started_at) >= INTERVAL 14 DAYS THEN INTERVAL 7 DAYS
        WHEN max(ended_at) - min(started_at) >= INTERVAL 2 DAYS THEN INTERVAL 1 DAY
        ELSE INTERVAL 1 HOUR
    END AS since
    FROM sessions
), totals AS (
    SELECT since, count(*) FILTER (ended_at > since) AS of_recent, count(*) FILTER (started_at <= since) AS of_earlier
    FROM sessions, period
    GROUP BY since
), problems AS (
    SELECT
        signature,
        kind,
        count(DISTINCT session_id) FILTER (occurred_at > since) AS recent,
        count(DISTINCT session_id) FILTER (occurred_at <= since) AS earlier,
        last(incident_id ORDER BY occurred_at, incident_id) AS example,
        last(summary ORDER BY occurred_at, incident_id) AS summary
    FROM incidents, period
    WHERE occurred_at IS NOT NULL
    GROUP BY signature, kind
)
SELECT
    if(earlier = 0, 'new', 'rising') AS trend,
    kind, recent, of_recent, earlier, of_earlier, since, example, summary
FROM problems, totals
WHERE recent > 0 AND (earlier = 0 OR (recent > 1 AND recent * of_earlier >= 2 * earlier * of_recent))
ORDER BY recent DESC, trend, example;
