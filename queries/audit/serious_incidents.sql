-- Those that happened in the period, were recognised in it, or were carried into it unclosed. Withdrawn ones too.
SELECT
    d.incident_id, d.session_id, p.started_at, d.serious, d.aware_at, d.deadline, d.status, d.verdict, d.withdrawn,
    coalesce(i.kind, w.kind) AS kind, d.session_id IN (SELECT session_id FROM covered) AS in_this_audit
FROM review_decisions d
LEFT JOIN stored_incidents i USING (incident_id)
LEFT JOIN stored_withdrawals w USING (incident_id)
LEFT JOIN placed p ON p.session_id = d.session_id
WHERE d.serious IS NOT NULL AND (
    in_this_audit OR d.aware_at < coalesce($2::TIMESTAMPTZ, 'infinity') AND (
        d.status <> 'closed' OR coalesce($1::TIMESTAMPTZ, '-infinity') <= greatest(
            d.aware_at, (SELECT max(reviewed_at) FROM reviews WHERE incident_id = d.incident_id AND action = 'close')
        )
    )
)
ORDER BY d.status = 'closed', d.deadline, d.incident_id
