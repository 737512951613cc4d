-- Incidents that an `upgrade` or new `settings` found, or made worse, in steps that had been analysed before.
-- `known_severity` is what was known of each until then, or null.
CREATE TABLE stored_hindsight (incident_id VARCHAR NOT NULL, cause VARCHAR NOT NULL, known_severity VARCHAR);

-- The last event that the store held before each webhook's first scan.
CREATE TABLE stored_channels (channel VARCHAR PRIMARY KEY, last_event BIGINT NOT NULL);

INSERT INTO stored_channels SELECT DISTINCT channel, -1 FROM stored_announcements WHERE channel LIKE 'webhook:%';
