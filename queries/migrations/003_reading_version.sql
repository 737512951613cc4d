-- The version of the readers that last read a source, or looked at a file.
ALTER TABLE stored_sources ADD COLUMN reading_version BIGINT DEFAULT 1;
ALTER TABLE stored_files ADD COLUMN reading_version BIGINT DEFAULT 1;
