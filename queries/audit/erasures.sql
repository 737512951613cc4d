SELECT erased_at, erased_by, selected_by, reason, sessions, incidents, position AS ledger_entry
FROM erasures
ORDER BY position DESC
