-- The latest rise of each problem or kind that a channel was told of, and the rate before it. Times are in microseconds.
CREATE TABLE stored_rises (
    channel VARCHAR,
    subject VARCHAR,
    started_at BIGINT NOT NULL,
    usual_hits BIGINT NOT NULL,
    usual_sessions BIGINT NOT NULL,
    ended_at BIGINT,
    -- False if only its first sighting was told.
    is_established BOOLEAN NOT NULL,
    PRIMARY KEY (channel, subject)
);
