-- Incidents that are the same problem: how many sessions they hit, since when, and what they cost.
SELECT
    kind,
    count(DISTINCT session_id) AS sessions,
    arg_max(severity, severity_rank(severity)) AS worst,
    min(occurred_at) AS first_seen,
    max(occurred_at) AS last_seen,
    sum(wasted_calls) AS wasted_calls,
    sum(wasted_tokens) AS wasted_tokens,
    round(sum(wasted_seconds)) AS wasted_seconds,
    first(incident_id ORDER BY severity_rank(severity) DESC, incident_id) AS example,
    first(summary ORDER BY severity_rank(severity) DESC, incident_id) AS summary
FROM incidents
GROUP BY signature, kind
ORDER BY sessions DESC, severity_rank(worst) DESC, example;
