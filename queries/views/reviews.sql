-- What reviewers decided. An incident is named by the id that it has now.
CREATE OR REPLACE VIEW reviews AS
SELECT
    review_id, coalesce(a.incident_id, r.incident_id) AS incident_id, session_id, action, reviewer,
    make_timestamptz(reviewed_at) AS reviewed_at, note
FROM stored_reviews r
LEFT JOIN stored_aliases a ON a.old_id = r.incident_id;

CREATE OR REPLACE VIEW review_status AS
SELECT
    incident_id, session_id, 'open' AS status, NULL::VARCHAR AS reviewer, NULL::TIMESTAMPTZ AS reviewed_at,
    NULL::VARCHAR AS note, component, category, cause_step, false AS reassigned, NULL::VARCHAR AS serious,
    NULL::TIMESTAMPTZ AS aware_at, NULL::TIMESTAMPTZ AS deadline
FROM stored_incidents;
