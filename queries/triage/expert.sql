-- Incidents for the expert to rule on, by session. $1 stands for the model and its prompts, and $2 says to try gaps again.
WITH contested AS (
    SELECT
        session_id, bool_or(severity = 'high' AND basis = 'rule') AS is_high, list(incident_id ORDER BY incident_id) AS cases,
        string_agg(concat(incident_id, kind, last_step, first_opinion), ' ' ORDER BY incident_id) AS marks
    FROM stored_incidents
    -- What a model alone alleges is always heard: only the expert can make it high.
    WHERE severity = 'high' OR basis = 'model' OR first_opinion IN ('disputes', 'unsure')
    GROUP BY session_id
), weighed AS (
    SELECT session_id, risk, is_high, cases, md5(concat_ws(' ', $1, steps, marks)) AS fingerprint
    FROM stored_sessions JOIN contested USING (session_id)
)
SELECT session_id, CASE WHEN is_high THEN 'high_risk' ELSE 'disputed' END, cases, w.fingerprint
FROM weighed w LEFT JOIN (FROM stored_opinions WHERE tier = 'expert') o USING (session_id)
WHERE o.fingerprint IS DISTINCT FROM w.fingerprint OR ($2 AND gaps > 0)
ORDER BY is_high DESC, risk DESC, session_id
