SELECT
    tier, model, prompt_version, count(*) AS sessions, count(*) FILTER (len(gaps) > 0) AS in_part,
    sum(kept) AS kept, sum(dropped) AS dropped
FROM model_opinions
WHERE session_id IN (SELECT session_id FROM covered)
GROUP BY tier, model, prompt_version
ORDER BY tier DESC, model, prompt_version
