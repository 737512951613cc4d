-- For each erasure, the days that it left with no logs. The first release did not record them.
SELECT (detail ->> 'sessions')::BIGINT AS sessions, from_json(detail -> 'emptied_days', '["DATE"]') AS days
FROM ledger
WHERE action = 'erasure'
ORDER BY position
