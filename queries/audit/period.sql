-- Stands before each of the other queries here. $1 and $2 are the period's start and end; either may be NULL.
WITH placed AS (
    SELECT
        s.session_id, s.agent, s.model, s.prompt_version, s.started_at, a.ingested_at, a.analysed_at,
        a.first_entry, a.last_entry, coalesce(s.started_at, a.ingested_at) AS placed_at
    FROM sessions s
    LEFT JOIN arrivals a USING (session_id)
), covered AS (
    FROM placed
    WHERE ($1::TIMESTAMPTZ IS NULL OR placed_at >= $1::TIMESTAMPTZ)
        AND ($2::TIMESTAMPTZ IS NULL OR placed_at < $2::TIMESTAMPTZ)
)
