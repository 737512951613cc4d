SELECT signed_at, period_start, period_end, entries, key_id FROM checkpoints WHERE purpose = 'audit' ORDER BY 1 DESC
