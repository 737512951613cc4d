-- Retired or unknown names that agents kept using, and their replacements.
SELECT
    f.subject AS old_name,
    f.replacement,
    count(DISTINCT f.session_id) AS sessions,
    max(i.occurred_at) AS last_seen,
    min(f.incident_id) AS example
FROM findings f
JOIN incidents i USING (incident_id)
WHERE f.kind = 'stale_api'
GROUP BY ALL
ORDER BY sessions DESC, old_name, f.replacement;
