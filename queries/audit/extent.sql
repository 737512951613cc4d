SELECT
    count(*) AS sessions, count(*) - count(started_at) AS undated,
    min(started_at) AS first_start, max(started_at) AS last_start,
    (SELECT count(*) FROM placed) AS stored, (SELECT min(started_at) FROM placed) AS oldest,
    (SELECT min(ingested_at) FROM placed) AS first_stored
FROM covered
