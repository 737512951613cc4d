SELECT c.session_id, c.agent, c.model, c.prompt_version, c.started_at, c.ingested_at, s.analysed_with
FROM covered c
JOIN stored_sessions s USING (session_id)
ORDER BY c.placed_at, c.session_id
