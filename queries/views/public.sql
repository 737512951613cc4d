-- The public views, made anew after every migration. Columns may be added, never changed or removed.
CREATE OR REPLACE MACRO severity_rank(severity) AS list_position(['low', 'medium', 'high'], severity);

CREATE OR REPLACE VIEW sessions AS
SELECT
    session_id, parent_id, format, agent, model, prompt_version,
    make_timestamptz(started_at) AS started_at, make_timestamptz(ended_at) AS ended_at, outcome, risk,
    steps, tool_calls, failed_calls, input_tokens, output_tokens, summary
FROM stored_sessions;

CREATE OR REPLACE VIEW steps AS
SELECT
    s.session_id, s.step, s.kind, s.agent, make_timestamptz(s.occurred_at) AS occurred_at, s.tool,
    coalesce(s.clean_arguments, e.arguments) AS arguments, coalesce(s.clean_text, e.text) AS text,
    s.status, s.call_step, o.path AS source_path, e.source_line, e.source_pointer,
    s.input_tokens, s.output_tokens, s.copied, s.child_id, s.true_state, s.key AS step_key
FROM stored_steps s
JOIN stored_events e USING (event_id)
JOIN stored_sources o USING (source_id);

CREATE OR REPLACE VIEW mind AS
SELECT
    session_id, step, facet, statement, status, basis, confidence, evidence_step, position,
    CASE basis WHEN 'model' THEN sentence ->> '$.params.model' END AS model,
    CASE basis WHEN 'model' THEN sentence ->> '$.params.prompt_version' END AS prompt_version
FROM stored_mind;

CREATE OR REPLACE VIEW timeline AS
WITH headlines AS (
    SELECT
        session_id, step,
        arg_max(statement, position) FILTER (facet = 'belief') AS belief,
        arg_max(statement, position) FILTER (facet = 'goal') AS goal,
        arg_max(statement, position) FILTER (facet = 'intent') AS intent,
        arg_max(statement, position) FILTER (facet = 'knowledge') AS knowledge
    FROM stored_mind WHERE basis IN ('recorded', 'inferred')
    GROUP BY session_id, step
), owned AS (
    -- A result goes with its call, and a step that names no agent with the step before it.
    SELECT
        s.session_id, s.step, s.kind,
        coalesce(
            last_value(coalesce(c.agent, s.agent) IGNORE NULLS) OVER (in_order ROWS UNBOUNDED PRECEDING),
            arg_min(s.agent, s.step) OVER (PARTITION BY s.session_id)
        ) AS owner
    FROM stored_steps s
    LEFT JOIN stored_steps c ON c.session_id = s.session_id AND c.step = s.call_step
    WINDOW in_order AS (PARTITION BY s.session_id ORDER BY s.step)
), carried AS (
    SELECT
        session_id, step, kind,
        last_value(belief IGNORE NULLS) OVER own AS belief,
        last_value(goal IGNORE NULLS) OVER shared AS goal,
        nullif(last_value(CASE
            -- The first version of the analysis gave every call an intent, but stored it only where it changed.
            WHEN starts_with(analysed_with, '1:') THEN intent
            -- The empty text ends an intent: at a result, and at a call that has none of its own.
            WHEN kind = 'tool_result' THEN ''
            WHEN kind = 'tool_call' THEN coalesce(intent, '')
            ELSE intent
        END IGNORE NULLS) OVER own, '') AS intent,
        last_value(knowledge IGNORE NULLS) OVER shared AS knowledge
    FROM owned
    JOIN stored_sessions USING (session_id)
    LEFT JOIN headlines USING (session_id, step)
    WINDOW
        shared AS (PARTITION BY session_id ORDER BY step ROWS UNBOUNDED PRECEDING),
        own AS (PARTITION BY session_id, owner ORDER BY step ROWS UNBOUNDED PRECEDING)
)
SELECT session_id, step, belief, goal, intent, knowledge, alignment, surprise, predicted, kind
FROM carried
LEFT JOIN stored_gauges USING (session_id, step)
WHERE kind IN ('thought', 'say', 'tool_call');

CREATE OR REPLACE VIEW turns AS
WITH listed AS (
    SELECT session_id, from_json(body -> 'turns', '[{
        "step": "INTEGER", "last_step": "INTEGER", "request": "VARCHAR", "changes": ["JSON"], "checks": ["JSON"],
        "reply_step": "INTEGER", "verified": "BOOLEAN", "reaction": "VARCHAR", "reaction_step": "INTEGER"
    }]') AS items
    FROM stored_sessions
)
SELECT
    session_id, turn::INTEGER AS turn, t.step, t.last_step, t.request, len(t.changes) AS changes,
    len(t.checks) AS checks, t.reply_step, t.verified, t.reaction, t.reaction_step
FROM (SELECT session_id, generate_subscripts(items, 1) AS turn, unnest(items) AS t FROM listed);

CREATE OR REPLACE VIEW failures AS
WITH listed AS (
    SELECT session_id, unnest(from_json(body -> 'failures', '[{
        "step": "INTEGER", "result_step": "INTEGER", "name": "VARCHAR", "is_command": "BOOLEAN", "call": "VARCHAR",
        "error": "VARCHAR", "signature": "VARCHAR",
        "workaround": {"step": "INTEGER", "how": "VARCHAR", "old": "VARCHAR", "new": "VARCHAR"}
    }]')) AS f
    FROM stored_sessions
)
SELECT
    session_id, f.step, f.result_step, f.name, f.is_command, f.call, f.error, f.signature,
    f.workaround.how AS workaround, nullif(f.workaround.old, '') AS old, nullif(f.workaround.new, '') AS new,
    f.workaround.step AS worked_step
FROM listed;

CREATE OR REPLACE VIEW command_runs AS
SELECT session_id, entry.key AS command, entry.value AS runs
FROM (
    SELECT session_id, unnest(map_entries(from_json(body -> 'command_runs', '"MAP(VARCHAR, INTEGER)"'))) AS entry
    FROM stored_sessions
);

CREATE OR REPLACE VIEW findings AS
SELECT
    session_id, incident_id, kind, pattern, severity, confidence, first_step, last_step, subject, replacement, summary,
    CASE WHEN model IS NULL THEN 'rule' ELSE 'model' END AS basis, model, prompt_version
FROM stored_findings;

CREATE OR REPLACE VIEW incidents AS
SELECT
    incident_id, session_id, kind, severity, first_step, last_step, summary, cause_step, component, category,
    confidence, signature, make_timestamptz(occurred_at) AS occurred_at, agent,
    wasted_calls, wasted_tokens, wasted_seconds, basis, opinion
FROM stored_incidents;

CREATE OR REPLACE VIEW incident_aliases AS
SELECT old_id, incident_id FROM stored_aliases;

CREATE OR REPLACE VIEW withdrawn_incidents AS
SELECT incident_id, session_id, kind, severity, summary, withdrawn_at FROM stored_withdrawals;

CREATE OR REPLACE VIEW suspects AS
SELECT session_id, rank, step, reason FROM stored_suspects;

CREATE OR REPLACE VIEW skipped_checks AS
SELECT session_id, kind, reason FROM stored_skipped_checks;

CREATE OR REPLACE VIEW model_opinions AS
SELECT
    session_id, tier, model, o.prompt_version, reason AS chosen_for, make_timestamptz(judged_at) AS judged_at, kept,
    dropped, list_distinct(body ->> '$.gaps[*].flaw') AS gaps, s.step AS cause_step,
    body ->> '$.cause.component' AS component, body ->> '$.cause.category' AS category,
    body ->> '$.cause.explanation' AS cause
FROM stored_opinions o
LEFT JOIN (SELECT session_id AS own_session, key, step FROM stored_steps) s
    ON s.own_session = o.session_id AND s.key = (body ->> '$.cause.quote.key');

CREATE OR REPLACE VIEW sources AS
SELECT path AS source_path, consumed AS bytes, digest AS sha256, read_at FROM stored_sources;

CREATE OR REPLACE VIEW truth AS
SELECT
    session_id, make_timestamptz(occurred_at) AS occurred_at, state AS true_state,
    CASE
        WHEN s.session_id IS NULL THEN 'no_session'
        WHEN occurred_at IS NULL OR s.ended_at IS NULL THEN 'final_claims'
        WHEN occurred_at > s.ended_at THEN 'too_late'
        ELSE 'from_its_time'
    END AS applies,
    path AS source_path, source_line
FROM stored_truth
LEFT JOIN stored_sessions s USING (session_id);

CREATE OR REPLACE VIEW rejects AS
-- Once a file has been mended in place, what was wrong with its earlier version no longer counts.
WITH latest AS (
    FROM stored_sources WHERE source_id NOT IN (SELECT replaces FROM stored_sources WHERE replaces IS NOT NULL)
    QUALIFY source_id = max(source_id) OVER (PARTITION BY path, source_key)
)
SELECT path AS source_path, source_line, reason FROM stored_rejects JOIN latest USING (source_id)
UNION ALL
SELECT path, tail_line, tail_reason FROM latest WHERE tail_line IS NOT NULL
UNION ALL
SELECT path, source_line, reason FROM stored_truth_rejects
UNION ALL
SELECT path, 1, problem FROM stored_files WHERE problem IS NOT NULL
UNION ALL
SELECT path, source_line, problem FROM stored_backlog JOIN stored_sources USING (source_id);
