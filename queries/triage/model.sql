-- Sessions for the model to read. $1 stands for the model and its prompts, and $2 says to try gaps again.
WITH flagged AS (
    SELECT
        session_id, max(severity_rank(severity)) AS rank, list(incident_id ORDER BY incident_id) AS cases,
        string_agg(concat(incident_id, kind, last_step), ' ' ORDER BY incident_id) AS marks
    FROM stored_incidents WHERE basis = 'rule' GROUP BY session_id
), surprises AS (
    SELECT session_id, count(*) AS calls FROM stored_gauges WHERE surprise >= $4 GROUP BY session_id
), weighed AS (
    SELECT
        session_id, risk, rank, coalesce(cases, []) AS cases, md5(concat_ws(' ', $1, steps, ended_at, outcome, marks)) AS fingerprint,
        CASE
            WHEN rank IS NOT NULL THEN 'flagged'
            WHEN outcome = 'failed' THEN 'failed'
            WHEN steps >= $3 THEN 'long'
            WHEN calls >= $5 THEN 'surprising'
            -- By the id alone, so that every run draws the same sample.
            WHEN ('0x' || md5(session_id)[:8])::BIGINT < $6 * 4294967296 THEN 'sampled'
        END AS reason
    FROM stored_sessions LEFT JOIN flagged USING (session_id) LEFT JOIN surprises USING (session_id)
)
SELECT session_id, coalesce(w.reason, o.reason), cases, w.fingerprint
FROM weighed w LEFT JOIN (FROM stored_opinions WHERE tier = 'model') o USING (session_id)
WHERE coalesce(w.reason, o.reason) IS NOT NULL AND (o.fingerprint IS DISTINCT FROM w.fingerprint OR ($2 AND gaps > 0))
ORDER BY rank DESC NULLS LAST, w.reason = 'failed' DESC NULLS LAST, w.reason = 'sampled' NULLS LAST, risk DESC, session_id
