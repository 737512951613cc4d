-- Tools and shell commands by how often they fail, with the commonest error of each.
WITH ended AS (
    -- A shell tool keeps only the failures that cannot be laid on one command of the line.
    SELECT s.tool, s.session_id, 1 AS results, s.status = 'error' AND f.step IS NULL AS failed, left(s.text, 100) AS error
    FROM steps s
    LEFT JOIN failures f ON f.is_command AND f.session_id = s.session_id AND f.result_step = s.step
    WHERE s.kind = 'tool_result' AND NOT s.copied AND coalesce(s.status, '') NOT IN ('cancelled', 'pending')
    UNION ALL
    SELECT command, session_id, runs, false, NULL FROM command_runs
    UNION ALL
    SELECT name, session_id, 0, true, error FROM failures WHERE is_command
)
SELECT
    tool,
    sum(results)::BIGINT AS results,
    count(*) FILTER (failed) AS failures,
    round(count(*) FILTER (failed) / sum(results), 2) AS failure_rate,
    count(DISTINCT session_id) FILTER (failed) AS sessions_hit,
    mode(error ORDER BY error) FILTER (failed) AS commonest_error
FROM ended
GROUP BY tool
HAVING bool_or(failed)
ORDER BY count(*) FILTER (failed) DESC, tool;
