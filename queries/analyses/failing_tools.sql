-- Tools by how often they fail, with the commonest error of each.
SELECT
    tool,
    count(*) AS results,
    count(*) FILTER (status = 'error') AS failures,
    round(failures / results, 2) AS failure_rate,
    count(DISTINCT session_id) FILTER (status = 'error') AS sessions_hit,
    mode(left(text, 100) ORDER BY left(text, 100)) FILTER (status = 'error') AS commonest_error
FROM steps
WHERE kind = 'tool_result' AND NOT copied AND coalesce(status, '') NOT IN ('cancelled', 'pending')
GROUP BY tool
HAVING failures > 0
ORDER BY failures DESC, tool;
