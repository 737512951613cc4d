-- The incidents that the report prints, in order, each with the number of others that it stands for.
-- What a person confirmed or recorded as serious stands for itself alone.
, judged AS (
    SELECT
        i.incident_id, i.session_id, i.position, severity_rank(i.severity) AS rank, i.signature,
        CASE
            WHEN r.serious IS NOT NULL THEN 0 WHEN r.verdict = 'confirmed' THEN 1 WHEN r.status = 'open' THEN 2
            WHEN r.verdict IS NULL THEN 3 ELSE 4
        END AS standing
    FROM stored_incidents i
    JOIN review_status r USING (incident_id)
    WHERE i.session_id IN (SELECT session_id FROM covered)
), grouped AS (
    SELECT *, count(*) OVER alike - 1 AS others
    FROM judged
    WINDOW alike AS (PARTITION BY standing, CASE WHEN standing < 2 THEN incident_id ELSE signature END)
    QUALIFY row_number() OVER (alike ORDER BY rank DESC, session_id, position) = 1
)
SELECT incident_id, others
FROM grouped
QUALIFY row_number() OVER (PARTITION BY standing < 2 ORDER BY standing, rank DESC, others DESC, session_id, position)
    <= CASE WHEN standing < 2 THEN $3 ELSE $4 END
ORDER BY standing, rank DESC, others DESC, session_id, position
