-- Sessions that the latest audit of their period did not have, or had in an earlier analysis.
SELECT
    p.session_id, CASE WHEN p.first_entry > max(c.entries) THEN 'late' ELSE 'reanalysed' END AS change,
    p.started_at, p.ingested_at, p.analysed_at, max(c.signed_at) AS audit_signed_at,
    p.session_id IN (SELECT session_id FROM covered) AS in_this_audit
FROM placed p
JOIN checkpoints c
    ON p.placed_at >= coalesce(c.period_start, '-infinity') AND p.placed_at < least(c.period_end, c.signed_at)
WHERE c.purpose = 'audit'
GROUP BY p.session_id, p.first_entry, p.last_entry, p.started_at, p.ingested_at, p.analysed_at
HAVING p.last_entry > max(c.entries)
ORDER BY change, p.started_at, p.session_id
