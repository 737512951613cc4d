-- What a reviewer sees of some incidents.
SELECT
    incident_id, session_id, occurred_at, kind, severity,
    (SELECT arg_max(f.severity, severity_rank(f.severity)) FROM stored_findings f
        WHERE f.incident_id = i.incident_id AND f.kind = i.kind),
    [split_part(step_keys, ' ', 1), split_part(step_keys, ' ', -1)], [first_step, last_step],
    (SELECT coalesce(list(o.incident_id ORDER BY o.incident_id), []) FROM stored_incidents o
        WHERE o.session_id = i.session_id AND o.incident_id <> i.incident_id)
FROM stored_incidents i WHERE incident_id IN {LIST}
