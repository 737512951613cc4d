-- The latest rise of each problem that a channel was told of, and the rate before it. Times are in microseconds.
CREATE TABLE stored_rises (
    channel VARCHAR,
    signature VARCHAR,
    started_at BIGINT NOT NULL,
    usual_hits BIGINT NOT NULL,
    usual_sessions BIGINT NOT NULL,
    ended_at BIGINT,
    -- False while it has only been told as a new problem, and is not yet beyond chance.
    is_established BOOLEAN NOT NULL,
    PRIMARY KEY (channel, signature)
);
