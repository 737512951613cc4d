-- What reviewers decided. An incident is named by the id that it has now.
CREATE OR REPLACE VIEW reviews AS
SELECT
    review_id, coalesce(a.incident_id, r.incident_id) AS incident_id, session_id, action, reviewer,
    make_timestamptz(reviewed_at) AS reviewed_at, note, details
FROM stored_reviews r
LEFT JOIN stored_aliases a ON a.old_id = r.incident_id;

-- A row per incident that anyone reviewed, withdrawn ones too. It reads no steps, so every scan can afford it.
CREATE OR REPLACE VIEW review_decisions AS
WITH neighbours AS (
    SELECT review_id, incident_id, unnest(from_json(details -> '$.seen.others', '["VARCHAR"]')) AS other FROM reviews
), merged AS (
    SELECT DISTINCT review_id
    FROM neighbours n LEFT JOIN stored_aliases a ON a.old_id = n.other
    WHERE coalesce(a.incident_id, n.other) = n.incident_id
), compared AS (
    -- A dismissal or a closure covers what the reviewer saw, and lapses once the incident is more than that.
    SELECT
        r.*, coalesce(i.session_id, r.session_id) AS current_session, i.incident_id IS NULL AS withdrawn,
        CASE
            WHEN action NOT IN ('dismiss', 'close') OR i.incident_id IS NULL THEN NULL
            WHEN severity_rank(i.severity) > severity_rank(details ->> '$.seen.severity') THEN 'severity_rose'
            WHEN i.kind <> (details ->> '$.seen.kind') THEN 'kind_changed'
            WHEN m.review_id IS NOT NULL THEN 'merged'
        END AS lapsed
    FROM reviews r
    LEFT JOIN stored_incidents i USING (incident_id)
    LEFT JOIN merged m USING (review_id)
), latest AS (
    SELECT
        incident_id, arg_max(current_session, review_id) AS session_id, bool_or(withdrawn) AS withdrawn,
        arg_max({'action': action, 'lapsed': lapsed}, review_id)
            FILTER (action IN ('confirm', 'dismiss', 'close', 'reopen')) AS moved,
        arg_max({'action': action, 'lapsed': lapsed, 'id': review_id}, review_id)
            FILTER (action IN ('confirm', 'dismiss', 'reopen')) AS judged,
        arg_max(reviewer, review_id) AS reviewer, arg_max(reviewed_at, review_id) AS reviewed_at,
        arg_max_null(note, review_id) AS note,
        -- arg_max passes over nulls, so each part of a cause stands until it is itself reassigned.
        arg_max(details ->> 'cause_key', review_id) AS cause_key,
        arg_max(details ->> 'component', review_id) AS component,
        arg_max(details ->> 'category', review_id) AS category,
        arg_max(details, review_id) FILTER (action = 'aware') AS awareness
    FROM compared GROUP BY incident_id
), settled AS (
    SELECT
        *, CASE WHEN judged.lapsed IS NULL THEN
            CASE judged.action WHEN 'confirm' THEN 'confirmed' WHEN 'dismiss' THEN 'dismissed' END
        END AS verdict,
        awareness ->> 'serious' AS serious, (awareness ->> 'aware_at')::BIGINT AS aware_at
    FROM latest
)
SELECT
    incident_id, session_id,
    CASE WHEN moved.action = 'close' AND moved.lapsed IS NULL THEN 'closed' ELSE coalesce(verdict, 'open') END AS status,
    verdict, CASE WHEN verdict IS NOT NULL THEN judged.id END AS verdict_review_id, moved.lapsed AS lapsed,
    coalesce(moved.action = 'reopen', false) AS reopened, withdrawn, reviewer, reviewed_at, note,
    cause_key, component, category, serious, make_timestamptz(aware_at) AS aware_at,
    -- EU AI Act, Article 73(2) to (4). Counted in microseconds, so that the reader's time zone cannot move it.
    make_timestamptz(aware_at + 86400000000 * CASE
        WHEN serious IN ('widespread', 'infrastructure') THEN 2 WHEN serious = 'death' THEN 10 ELSE 15
    END) AS deadline
FROM settled;

-- A row per incident, with its cause as reviewers left it.
CREATE OR REPLACE VIEW review_status AS
WITH blamed AS (
    SELECT d.incident_id, s.step
    FROM review_decisions d JOIN stored_steps s ON s.session_id = d.session_id AND s.key = d.cause_key
    WHERE d.cause_key IS NOT NULL
)
SELECT
    incident_id, i.session_id, coalesce(status, 'open') AS status, reviewer, reviewed_at, note,
    coalesce(d.component, i.component) AS component, coalesce(d.category, i.category) AS category,
    coalesce(b.step, i.cause_step) AS cause_step, coalesce(b.step::VARCHAR, d.component, d.category) IS NOT NULL AS reassigned,
    serious, aware_at, deadline, verdict, lapsed
FROM stored_incidents i
LEFT JOIN review_decisions d USING (incident_id)
LEFT JOIN blamed b USING (incident_id);

-- What awaits a person. A reporting deadline keeps an incident here until it is closed, even if it is withdrawn.
CREATE OR REPLACE VIEW review_queue AS
WITH waiting AS (
    SELECT
        incident_id, i.session_id, kind, severity, s.risk, coalesce(status, 'open') AS status,
        CASE
            WHEN deadline IS NOT NULL AND status <> 'closed' THEN 'deadline'
            WHEN lapsed IS NOT NULL THEN lapsed
            WHEN status <> 'open' THEN NULL
            WHEN reopened THEN 'reopened'
            WHEN i.opinion = 'disputes' THEN 'disputed'
            WHEN i.opinion = 'unsure' THEN 'uncertain'
            ELSE 'unreviewed'
        END AS reason,
        deadline, i.summary
    FROM (
        SELECT incident_id, session_id, kind, severity, summary, opinion FROM stored_incidents
        UNION ALL
        SELECT incident_id, session_id, kind, severity, summary, NULL FROM stored_withdrawals
        WHERE incident_id IN (SELECT incident_id FROM review_decisions WHERE deadline IS NOT NULL)
    ) i
    LEFT JOIN stored_sessions s USING (session_id)
    LEFT JOIN review_decisions USING (incident_id)
)
SELECT
    row_number() OVER (
        ORDER BY deadline NULLS LAST, severity_rank(severity) DESC, reason IN ('disputed', 'uncertain') DESC,
            risk DESC NULLS LAST, session_id, incident_id
    ) AS position, *
FROM waiting WHERE reason IS NOT NULL
ORDER BY position;

-- The problem that each incident belongs to.
CREATE OR REPLACE VIEW incident_problems AS
SELECT
    incident_id, i.session_id,
    -- A review that names the cause we had found changes nothing.
    (r.cause_step, r.component, r.category) IS DISTINCT FROM (i.cause_step, i.component, i.category) AS has_other_cause,
    -- With another cause, it is another problem. A step is no cause that two sessions can share.
    if(has_other_cause, left(sha256(concat_ws(
        ' ', signature, d.component, d.category, if(coalesce(d.component, d.category) IS NULL, incident_id, NULL)
    )), 12), signature) AS problem_id,
    signature, kind, severity, r.verdict IS NOT DISTINCT FROM 'dismissed' AS dismissed
FROM stored_incidents i
JOIN review_status r USING (incident_id)
LEFT JOIN review_decisions d USING (incident_id);
