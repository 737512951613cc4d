-- What the named analyses of rates share. Low incidents are only recorded, so they count in no rate.

-- The lower end of Wilson's 95% interval, by which 30 of 40 ranks above 1 of 1.
CREATE OR REPLACE MACRO rate_at_least(hits, total) AS
greatest(0, (hits + 1.92 - 1.96 * sqrt(hits * (total - hits) / total + 0.9604)) / (total + 3.84));

-- `members` names a table of (name, session_id, incident_id): who took part where, and in which incidents.
CREATE OR REPLACE MACRO incident_rates(members) AS TABLE
SELECT
    m.name,
    count(DISTINCT m.session_id) AS sessions,
    count(DISTINCT i.session_id) AS with_incident,
    round(with_incident / count(DISTINCT m.session_id), 3) AS incident_rate,
    count(DISTINCT m.session_id) FILTER (s.outcome IS NOT NULL) AS with_outcome,
    count(DISTINCT m.session_id) FILTER (s.outcome = 'failed') AS failed,
    round(failed / nullif(with_outcome, 0), 3) AS failure_rate,
    mode(i.kind ORDER BY i.kind) AS commonest_kind
FROM (SELECT DISTINCT name, session_id, incident_id FROM query_table(members)) m
JOIN stored_sessions s USING (session_id)
LEFT JOIN (FROM stored_incidents WHERE severity <> 'low') i ON i.incident_id = m.incident_id
GROUP BY m.name;
