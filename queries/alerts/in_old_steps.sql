-- The fresh incidents that lie wholly in steps which were analysed before, and why those are analysed differently now.
-- `unit_of` gives each former unit the name that it has now.
WITH former AS (
    SELECT u.name AS unit, list(DISTINCT analysed_with) AS analysed_with
    FROM stored_sessions s JOIN unit_of u ON u.thread = s.unit GROUP BY u.name
), former_steps AS (
    SELECT u.name AS unit, event_id, key FROM stored_steps s JOIN unit_of u ON u.thread = s.unit
), reached AS (
    SELECT unit, max(event_id) AS last_event FROM former_steps GROUP BY unit
), read_anew AS (
    -- Sources that an upgrade read again, and how far the earlier release had read them.
    SELECT
        later.source_id,
        greatest(
            (earlier.bookmark ->> 'line')::BIGINT - 1,
            (SELECT max(source_line) FROM stored_events e WHERE e.source_id = earlier.source_id)
        ) AS last_line
    FROM stored_sources later JOIN stored_sources earlier ON earlier.source_id = later.replaces
    WHERE earlier.reading_version < later.reading_version
), reread AS (
    SELECT event_id FROM stored_events JOIN read_anew USING (source_id)
    WHERE source_line <= last_line AND event_id NOT IN (SELECT event_id FROM former_steps)
), new_truth AS (
    SELECT session_id FROM ledger WHERE session_id IN (SELECT session_id FROM stored_truth)
    GROUP BY session_id HAVING max(position) FILTER (action = 'truth') > max(position) FILTER (action = 'analysis')
), spanned AS (
    SELECT
        i.incident_id, i.unit, i.session_id, i.kind, i.severity, s.event_id IN (FROM reread) AS is_reread,
        coalesce(s.event_id <= last_event, false) OR known.key IS NOT NULL AS was_analysed
    FROM fresh_incidents i
    JOIN fresh_steps s ON s.session_id = i.session_id AND s.step BETWEEN i.first_step AND i.last_step
    LEFT JOIN reached r ON r.unit = i.unit
    LEFT JOIN (SELECT DISTINCT unit, key FROM former_steps) known ON known.unit = i.unit AND known.key = s.key
), old AS (
    SELECT incident_id, unit, session_id, kind, severity, bool_or(is_reread) AS is_reread
    FROM spanned GROUP BY ALL HAVING bool_and(is_reread OR was_analysed)
)
SELECT
    incident_id, severity,
    CASE
        -- What true state that has only just come contradicts is news, whatever else has changed.
        WHEN kind = 'belief_mismatch' AND session_id IN (FROM new_truth) THEN NULL
        WHEN is_reread THEN 'upgrade'
        WHEN list_contains(f.analysed_with, s.analysed_with) THEN NULL
        WHEN split_part(f.analysed_with[1], ':', 1) <> split_part(s.analysed_with, ':', 1) THEN 'upgrade'
        ELSE 'settings'
    END AS cause
FROM old
JOIN fresh_sessions s USING (session_id)
LEFT JOIN former f ON f.unit = old.unit
