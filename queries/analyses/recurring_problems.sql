-- Incidents that are the same problem, by how many sessions they hit and what they cost.
SELECT
    kind,
    count(DISTINCT session_id) AS sessions,
    arg_max(severity, severity_rank(severity)) AS worst,
    sum(wasted_calls) AS wasted_calls,
    sum(wasted_tokens) AS wasted_tokens,
    min(incident_id) AS example,
    arg_min(summary, incident_id) AS summary
FROM incidents
GROUP BY signature, kind
ORDER BY sessions DESC, severity_rank(worst) DESC, example;
