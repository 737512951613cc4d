-- A bit for each condition that a link leaves to other links with the same `other`.
ALTER TABLE stored_links ADD COLUMN lacks BIGINT DEFAULT 0;
