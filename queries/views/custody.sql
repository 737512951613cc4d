-- The ledger, and what was signed, held and erased.
CREATE OR REPLACE VIEW ledger AS
SELECT
    position, make_timestamptz(recorded_at) AS recorded_at, action, owner AS session_id, detail,
    detail IS NULL AS erased, lower(hex(chain)) AS head
FROM stored_ledger
LEFT JOIN stored_openings USING (position);

CREATE OR REPLACE VIEW arrivals AS
SELECT
    session_id, min(recorded_at) AS ingested_at, max(recorded_at) AS analysed_at, count(*) AS analyses,
    min(position) AS first_entry, max(position) AS last_entry
FROM ledger
WHERE action = 'analysis' AND session_id IN (SELECT session_id FROM stored_sessions)
GROUP BY session_id;

CREATE OR REPLACE VIEW checkpoints AS
SELECT
    make_timestamptz(signed_at) AS signed_at, entries, purpose, make_timestamptz(period_start) AS period_start,
    make_timestamptz(period_end) AS period_end, key_id
FROM stored_checkpoints;

CREATE OR REPLACE VIEW erasures AS
SELECT
    position, recorded_at AS erased_at, detail ->> 'by' AS erased_by, detail ->> 'selected' AS selected_by,
    detail ->> 'reason' AS reason, (detail ->> 'sessions')::BIGINT AS sessions,
    (detail ->> 'incidents')::BIGINT AS incidents
FROM ledger
WHERE action = 'erasure';

CREATE OR REPLACE VIEW holds AS
SELECT session_id, decided_by AS placed_by, make_timestamptz(decided_at) AS placed_at, reason
FROM (FROM stored_holds QUALIFY hold_id = max(hold_id) OVER (PARTITION BY session_id, reason))
WHERE action = 'place';
