-- Of any session: one that began before the period may still have been running in it.
SELECT DISTINCT make_timestamp(occurred_at)::DATE AS day FROM stored_steps WHERE occurred_at IS NOT NULL ORDER BY day
