-- The first schema. Only the views in queries/views are public.
CREATE TABLE schema_version (version INTEGER NOT NULL);

-- What was read ---------------------------------------------------------------------------------

-- A stream of log bytes, whatever file holds it today.
CREATE TABLE stored_sources (
    source_id BIGINT NOT NULL,
    path VARCHAR NOT NULL,
    source_key VARCHAR NOT NULL,
    heads VARCHAR NOT NULL,
    consumed BIGINT NOT NULL,
    digest VARCHAR NOT NULL,
    bookmark VARCHAR NOT NULL,
    reader_state VARCHAR NOT NULL USING COMPRESSION zstd,
    -- A cut-off ending stays here, apart from other rejects, since later bytes can still mend it.
    tail_line BIGINT,
    tail_reason VARCHAR,
    -- The zone assumed for its times, and a digest of the field mappings.
    timezone VARCHAR NOT NULL,
    mappings VARCHAR NOT NULL,
    -- An earlier reading of the same bytes, whose events and rejects no longer count.
    replaces BIGINT,
    read_at TIMESTAMPTZ NOT NULL DEFAULT now()
);

-- How each file looked when it was last seen.
CREATE TABLE stored_files (
    path VARCHAR NOT NULL,
    stamp VARCHAR NOT NULL,
    digest VARCHAR,
    is_log BOOLEAN NOT NULL,
    problem VARCHAR,
    read_with VARCHAR NOT NULL
);

CREATE TABLE stored_events (
    event_id BIGINT NOT NULL,
    source_id BIGINT NOT NULL,
    thread VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    text VARCHAR USING COMPRESSION zstd,
    agent VARCHAR,
    tool VARCHAR,
    arguments VARCHAR USING COMPRESSION zstd,
    call_id VARCHAR,
    status VARCHAR,
    occurred_at BIGINT,
    model VARCHAR,
    input_tokens BIGINT,
    output_tokens BIGINT,
    producer_id VARCHAR,
    details VARCHAR USING COMPRESSION zstd,
    format VARCHAR NOT NULL,
    key VARCHAR NOT NULL USING COMPRESSION zstd,
    source_line BIGINT NOT NULL,
    source_pointer VARCHAR NOT NULL
);

-- A row per thread and batch of events: where to look for the thread, and how much there is.
CREATE TABLE stored_extents (
    thread VARCHAR NOT NULL,
    first_event BIGINT NOT NULL,
    last_event BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    ingested_at TIMESTAMPTZ NOT NULL DEFAULT now()
);

CREATE TABLE stored_links (thread VARCHAR NOT NULL, other VARCHAR NOT NULL);

CREATE TABLE stored_rejects (source_id BIGINT NOT NULL, source_line BIGINT NOT NULL, reason VARCHAR NOT NULL);

-- Rows of true state from exports. `position` rises in the order in which they were read.
CREATE TABLE stored_truth (
    position BIGINT NOT NULL,
    session_id VARCHAR NOT NULL,
    occurred_at BIGINT,
    state VARCHAR NOT NULL USING COMPRESSION zstd,
    path VARCHAR NOT NULL,
    source_line BIGINT NOT NULL
);

CREATE TABLE stored_truth_files (path VARCHAR NOT NULL, digest VARCHAR NOT NULL);

CREATE TABLE stored_truth_rejects (path VARCHAR NOT NULL, source_line BIGINT NOT NULL, reason VARCHAR NOT NULL);

-- Threads that await analysis, with the place and cause where the last attempt failed.
CREATE TABLE stored_backlog (thread VARCHAR NOT NULL, source_id BIGINT, source_line BIGINT, problem VARCHAR);

-- What was derived, replaced a unit at a time. A unit is named after its least thread. -----------

CREATE TABLE stored_sessions (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    parent_id VARCHAR,
    format VARCHAR NOT NULL,
    agent VARCHAR,
    model VARCHAR,
    prompt_version VARCHAR,
    started_at BIGINT,
    ended_at BIGINT,
    outcome VARCHAR,
    risk DOUBLE NOT NULL,
    steps BIGINT NOT NULL,
    tool_calls BIGINT NOT NULL,
    failed_calls BIGINT NOT NULL,
    input_tokens BIGINT,
    output_tokens BIGINT,
    summary VARCHAR NOT NULL USING COMPRESSION zstd,
    -- The analysis as JSON, less what has a table of its own.
    body VARCHAR NOT NULL USING COMPRESSION zstd,
    analysed_with VARCHAR NOT NULL
);

CREATE TABLE stored_steps (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    step INTEGER NOT NULL,
    event_id BIGINT NOT NULL,
    kind VARCHAR NOT NULL,
    agent VARCHAR,
    tool VARCHAR,
    call_step INTEGER,
    status VARCHAR,
    occurred_at BIGINT,
    input_tokens BIGINT,
    output_tokens BIGINT,
    copied BOOLEAN NOT NULL,
    child_id VARCHAR,
    key VARCHAR NOT NULL USING COMPRESSION zstd,
    true_state VARCHAR USING COMPRESSION zstd,
    annotated VARCHAR USING COMPRESSION zstd
);

CREATE TABLE stored_mind (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    step INTEGER NOT NULL,
    facet VARCHAR NOT NULL,
    statement VARCHAR NOT NULL USING COMPRESSION zstd,
    sentence VARCHAR NOT NULL USING COMPRESSION zstd,
    basis VARCHAR NOT NULL,
    confidence DOUBLE NOT NULL,
    status VARCHAR,
    evidence_step INTEGER
);

CREATE TABLE stored_gauges (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    step INTEGER NOT NULL,
    alignment DOUBLE,
    surprise DOUBLE,
    predicted VARCHAR USING COMPRESSION zstd
);

CREATE TABLE stored_incidents (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    incident_id VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    first_step INTEGER NOT NULL,
    last_step INTEGER NOT NULL,
    summary VARCHAR NOT NULL,
    cause_step INTEGER,
    component VARCHAR,
    category VARCHAR,
    confidence DOUBLE,
    signature VARCHAR NOT NULL,
    occurred_at BIGINT,
    agent VARCHAR,
    wasted_calls BIGINT NOT NULL,
    wasted_tokens BIGINT,
    wasted_seconds DOUBLE,
    -- The keys of the steps that it spans, by which it is known again when its id changes.
    step_keys VARCHAR NOT NULL USING COMPRESSION zstd,
    body VARCHAR NOT NULL USING COMPRESSION zstd,
    basis VARCHAR NOT NULL,
    opinion VARCHAR,
    first_opinion VARCHAR
);

CREATE TABLE stored_findings (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    incident_id VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    pattern VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    confidence DOUBLE NOT NULL,
    first_step INTEGER NOT NULL,
    last_step INTEGER NOT NULL,
    subject VARCHAR,
    replacement VARCHAR,
    summary VARCHAR NOT NULL,
    model VARCHAR,
    prompt_version VARCHAR
);

CREATE TABLE stored_suspects (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    rank INTEGER NOT NULL,
    step INTEGER NOT NULL,
    reason VARCHAR NOT NULL
);

CREATE TABLE stored_skipped_checks (
    unit VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    reason VARCHAR NOT NULL
);

-- What outlives an analysis -----------------------------------------------------------------------

CREATE TABLE stored_aliases (old_id VARCHAR NOT NULL, incident_id VARCHAR NOT NULL);

CREATE TABLE stored_withdrawals (
    incident_id VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    summary VARCHAR NOT NULL,
    body VARCHAR NOT NULL USING COMPRESSION zstd,
    withdrawn_at TIMESTAMPTZ NOT NULL DEFAULT now()
);

CREATE TABLE stored_announcements (
    channel VARCHAR NOT NULL,
    incident_id VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    announced_at TIMESTAMPTZ NOT NULL DEFAULT now()
);

-- A row per scan that found new events. Times are seconds since 1970; `skipped` is JSON: sessions by kind of check.
CREATE TABLE stored_runs (
    ran_at DOUBLE NOT NULL,
    last_event BIGINT NOT NULL,
    events BIGINT NOT NULL,
    sessions BIGINT NOT NULL,
    skipped VARCHAR NOT NULL
);

CREATE TABLE stored_health_warnings (channel VARCHAR, name VARCHAR, told_at DOUBLE NOT NULL, PRIMARY KEY (channel, name));

-- A model's latest opinion of a session, for each tier. `fingerprint` stands for all that it was asked.
CREATE TABLE stored_opinions (
    session_id VARCHAR NOT NULL,
    tier VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    prompt_version VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    judged_at BIGINT NOT NULL,
    kept BIGINT NOT NULL,
    dropped BIGINT NOT NULL,
    gaps BIGINT NOT NULL,
    body VARCHAR NOT NULL USING COMPRESSION zstd
);

-- The cache of a model's replies, by a digest of the request. Of two rows for one request, the later counts.
CREATE TABLE stored_replies (
    session_id VARCHAR NOT NULL,
    request VARCHAR NOT NULL,
    answer VARCHAR NOT NULL USING COMPRESSION zstd
);

-- What people decided. Rows are only ever added, or erased with their session. -------------------

-- `details` is a JSON object: what the action needs, and the incident as the reviewer saw it.
CREATE TABLE stored_reviews (
    review_id BIGINT NOT NULL,
    incident_id VARCHAR NOT NULL,
    session_id VARCHAR NOT NULL,
    action VARCHAR NOT NULL,
    reviewer VARCHAR NOT NULL,
    reviewed_at BIGINT NOT NULL,
    note VARCHAR,
    details VARCHAR NOT NULL
);

CREATE TABLE stored_holds (
    hold_id BIGINT NOT NULL,
    session_id VARCHAR NOT NULL,
    action VARCHAR NOT NULL,
    decided_by VARCHAR NOT NULL,
    decided_at BIGINT NOT NULL,
    reason VARCHAR
);

-- Tamper evidence ---------------------------------------------------------------------------------

-- Never changed or erased. It holds nothing of the logs but salted digests.
CREATE TABLE stored_ledger (
    position BIGINT NOT NULL,
    recorded_at BIGINT NOT NULL,
    action VARCHAR NOT NULL,
    commitment BLOB NOT NULL,
    chain BLOB NOT NULL
);

-- What each commitment was made from. It is erased with its owner, a session or a thread.
CREATE TABLE stored_openings (
    position BIGINT NOT NULL,
    salt BLOB NOT NULL,
    owner VARCHAR,
    detail VARCHAR NOT NULL USING COMPRESSION zstd
);

-- Signed statements of how far the ledger went, as DSSE envelopes.
CREATE TABLE stored_checkpoints (
    signed_at BIGINT NOT NULL,
    entries BIGINT NOT NULL,
    purpose VARCHAR NOT NULL,
    period_start BIGINT,
    period_end BIGINT,
    key_id VARCHAR NOT NULL,
    envelope VARCHAR NOT NULL
);

-- Keyed digests of erased threads and sessions. What they held up to `erased_at` is not stored again.
CREATE TABLE stored_tombstones (mark BLOB NOT NULL, erased_at BIGINT NOT NULL);

-- Values that only erased fields revealed, and that surviving text repeats. Each erasure fills it anew.
CREATE TABLE stored_revealed (kind VARCHAR NOT NULL, value VARCHAR NOT NULL);

-- A cache of what the fields of events reveal, up to `last_event` and by these `rules`. An erasure empties both.
CREATE TABLE stored_field_values (kind VARCHAR NOT NULL, value VARCHAR NOT NULL);

CREATE TABLE stored_field_search (rules VARCHAR NOT NULL, last_event BIGINT NOT NULL);

-- The store's name in checkpoints, and the key of its placeholders and tombstones.
CREATE TABLE stored_identity (store_id VARCHAR NOT NULL, secret BLOB NOT NULL);
