-- Sessions per day (UTC), and the share with a medium or high incident.
SELECT
    started_at::DATE AS day,
    count(*) AS sessions,
    count(*) FILTER (session_id IN (SELECT session_id FROM incidents WHERE severity <> 'low')) AS with_incident,
    round(with_incident / count(*), 2) AS share
FROM sessions
WHERE parent_id IS NULL
GROUP BY day
ORDER BY day;
