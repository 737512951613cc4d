SELECT
    session_id, tier, model, prompt_version, chosen_for, judged_at, kept, dropped,
    array_to_string(list_sort(gaps), ' ') AS gaps
FROM model_opinions
WHERE session_id IN (SELECT session_id FROM covered)
ORDER BY session_id, tier DESC
